import type { Locator, Page } from '@playwright/test';
import { expect, expectVerdict, openBug, openScenario, test } from './support.ts';

const results = (page: Page): Locator => page.getByRole('region', { name: 'Results', exact: true });
const asWritten = (page: Page): Locator => results(page).getByRole('table', { name: 'As written' });
const optimized = (page: Page): Locator => results(page).getByRole('table', { name: 'Optimized' });
const nulls = (within: Locator): Locator => within.getByRole('img', { name: 'SQL NULL' });

const BUCKETED_TABLES = `
  CREATE TABLE probe (k int) WITH (bucketed_by = ARRAY['k'], bucket_count = 4);
  CREATE TABLE build (k int) WITH (bucketed_by = ARRAY['k'], bucket_count = 4);`;
const options = { bugs: ['semi-join-as-left-join'] };

test('an extra row is marked, beside the marks that let it in', async ({ page }) => {
  await openBug(page, 'semi-join-as-left-join');
  await expect(asWritten(page)).toContainText('no rows');
  await expect(optimized(page).getByRole('cell', { name: 'extra' })).toHaveCount(1);
  const marks = page.getByRole('table', { name: 'The mark for each probe row' });
  await expect(marks.getByRole('row', { name: /UNKNOWN.*differs.*FALSE/ })).toHaveCount(1);
});

test('a missing row is marked', async ({ page }) => {
  await openScenario(page, {
    setup: `${BUCKETED_TABLES} INSERT INTO probe VALUES (NULL), (1);`,
    query: 'SELECT k FROM probe WHERE k NOT IN (SELECT k FROM build)',
    options,
  });
  await expect(nulls(asWritten(page).getByRole('row', { name: /missing/ }))).toHaveCount(1);
  await expect(results(page)).toContainText('1 missing');
});

test('a stopped run shows its rows so far and the claim that was false', async ({ page }) => {
  await openBug(page, 'recursive-cte-trusts-anchor');
  await expect(results(page).getByRole('heading', { name: /Optimized/ })).toContainText('stopped');
  await expect(nulls(optimized(page)).first()).toBeVisible();
  await expect(page.getByRole('region', { name: 'Evidence' })).toContainText(
    /is never NULL.*The first NULL/,
  );
});

test('a failed plan shows its message', async ({ page }) => {
  await openBug(page, 'recursive-cte-rejects-nullable-term');
  await expect(results(page).getByRole('heading', { name: /Optimized/ })).toContainText('failed');
  await expect(results(page).locator('[data-status=error]')).toContainText(/null/i);
});

test('NULL, empty text, the word NULL and markup are all shown for what they are', async ({
  page,
}) => {
  await openScenario(page, { query: `SELECT NULL AS a, '' AS b, 'NULL' AS c, '<b>x</b>' AS d` });
  const cells = asWritten(page).getByRole('cell');
  await expect(cells).toHaveText(['', 'NULL', 'empty', 'NULL', '<b>x</b>']);
  await expect(nulls(cells.nth(1))).toHaveCount(1);
  await expect(nulls(asWritten(page))).toHaveCount(1);
});

test('100,000 rows are drawn a few at a time, and the one difference is a click away', async ({
  page,
}) => {
  await openScenario(page, {
    setup: `${BUCKETED_TABLES}
      CREATE TABLE digits (d int);
      INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
      INSERT INTO probe SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d
        FROM digits a, digits b, digits c, digits d, digits e;
      INSERT INTO build SELECT NULLIF(k, 76543) FROM probe;`,
    query: 'SELECT k, k IN (SELECT k FROM build) AS found FROM probe ORDER BY k',
    options,
  });
  await expectVerdict(page, 'different');
  await expect(results(page)).toContainText('As written · 100,000 rows');
  await page.getByRole('button', { name: 'Next difference' }).click();

  const changed = { name: /changed 76543/ };
  await expect(nulls(asWritten(page).getByRole('row', changed))).toBeInViewport();
  await expect(optimized(page).getByRole('row', changed)).toBeInViewport();
  expect(await results(page).getByRole('row').count()).toBeLessThan(120);
});
