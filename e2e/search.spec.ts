import type { Locator, Page } from '@playwright/test';
import { gallery } from '../engine/bugs/index.ts';
import { encodeLink } from '../engine/workbench/links/link.ts';
import { SEARCH_EDITION } from '../engine/workbench/links/linkSchema.ts';
import {
  copyLink,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

const SETUP = `CREATE TABLE t (id integer PRIMARY KEY, a integer);
INSERT INTO t VALUES (1, 41), (2, 42);`;

const search = (page: Page): Locator => page.getByRole('region', { name: 'Counterexample search' });
const button = (page: Page, name: string): Locator =>
  page.getByRole('button', { name, exact: true });

async function openPair(
  page: Page,
  query: string,
  otherQuery: string,
  effort?: number,
): Promise<void> {
  await openScenario(
    page,
    { setup: SETUP, query },
    { tab: 'compare', otherQuery, search: { effort } },
  );
}

test('finds where two queries differ, loads that data, explains it and undoes it', async ({
  page,
}) => {
  await openPair(
    page,
    'SELECT id FROM t WHERE a <> 41',
    'SELECT id FROM t WHERE a IS DISTINCT FROM 41',
  );
  await expectVerdict(page, 'same');
  await expect(page.getByRole('tree')).toHaveCount(2);
  await expect(search(page)).toContainText('agrees on this data, but not on this (1 row)');

  await button(page, 'Load this data').click();
  await expect(verdict(page)).toHaveText('The queries differ: 1 row only in B.');
  await expect(results(page)).toContainText('Why only query B returns');
  await expect(results(page)).toContainText('UNKNOWN');
  const link = await copyLink(page);

  await button(page, 'Undo').click();
  await expectVerdict(page, 'same');

  await page.goto(link);
  await expectVerdict(page, 'different');
  await expect(editor(page, 'other')).toContainText('DISTINCT');
});

test('a long search can be stopped and typed over, and the draft keeps query B', async ({
  page,
}) => {
  await openPair(page, 'SELECT count(id) FROM t', 'SELECT count(*) FROM t', 1000);
  await expect(search(page)).toContainText(/[1-9][\d,]* databases so far/);
  await search(page).getByRole('button', { name: 'Stop' }).click();
  await expect(search(page)).toContainText(
    /No counterexample in [\d,]+ databases of up to \d+ rows a table/,
  );
  await button(page, 'Go on').click();
  await expect(search(page).getByRole('progressbar')).toBeVisible();

  await typeInto(page, 'other', 'SELECT count(b) FROM t');
  await expect(verdict(page)).toContainText('line 1 of query B');
  await typeInto(page, 'other', 'SELECT count(a) FROM t');
  await expect(search(page)).toContainText('but not on this');
  await page.reload();
  await expect(search(page)).toContainText('but not on this');
});

test('data that already parts the queries is outdone only by less', async ({ page }) => {
  const compareOn = (rows: string): Promise<void> =>
    openScenario(
      page,
      { setup: `CREATE TABLE t (x int); INSERT INTO t VALUES ${rows}`, query: 'TABLE t' },
      { tab: 'compare', otherQuery: 'SELECT x FROM t WHERE x = x' },
    );
  await compareOn('(1), (NULL)');
  await expect(search(page)).toContainText('The smallest counterexample found (1 row)');
  await compareOn('(NULL)');
  await expect(page.getByText('Query B · 0 rows')).toBeVisible();
  await expect(search(page)).toBeHidden();
});

test('an error on one side is told apart from a counterexample', async ({ page }) => {
  await openPair(page, 'SELECT 1 / a FROM t', 'SELECT 1 / nullif(a, 0) FROM t');
  await expect(search(page)).toContainText('Query A alone fails on this data (1 row).');
});

test('searches unasked when a bug gets away with it', async ({ page }) => {
  const [{ example }] = gallery.filter(({ id }) => id === PRESTO);
  const setup = example.setup.replace('(11, NULL)', '(11, 1)');
  await openScenario(page, { setup, query: example.query, options: { bugs: [PRESTO] } });
  await expectVerdict(page, 'same');
  await expect(search(page)).toContainText('agrees on this data, but not on this');
  await button(page, 'Load this data').click();
  await expectVerdict(page, 'different');
  await page.goBack();
  await expectVerdict(page, 'same');
});

test("cuts the user's failing data down", async ({ page }) => {
  await openBug(page, PRESTO);
  await button(page, 'Find smallest data').click();
  await expect(search(page)).toContainText('cut down to 2 rows');
  await button(page, 'Load this data').click();
  await expect(search(page)).toBeHidden();
  await expectVerdict(page, 'different');
  await expect(page.getByRole('region', { name: 'Data panel' })).not.toContainText('Bo');
});

for (const edition of [undefined, SEARCH_EDITION]) {
  test(`a link of ${edition ? 'this' : 'an earlier'} search owns up to its find`, async ({
    page,
  }) => {
    const link = encodeLink({
      scenario: { setup: SETUP, query: 'SELECT count(a) FROM t', options: {} },
      view: { tab: 'compare', otherQuery: 'SELECT count(*) FROM t' },
      fingerprint: edition ? ['open', 'open', edition] : ['open', 'open'],
    });
    await page.goto(`./${link}`);
    await expect(button(page, 'Load this data')).toBeVisible();
    await expect(search(page).getByText('The search has changed')).toHaveCount(edition ? 0 : 1);
  });
}
