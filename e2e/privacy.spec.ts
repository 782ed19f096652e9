/** A link holds what is on the screen of its section, and nothing else. */
import type { Page } from '@playwright/test';
import { decodeLink } from '../engine/workbench/links/link.ts';
import { copyLink, editor, expect, openScenario, press, PRESTO, test } from './support.ts';

const SECRETS = ['secret_row', 'secret_query', 'secret_other', 'secret_plan', PRESTO];

/** The secrets that the first link in a text holds. */
function secretsIn(text: string): string[] {
  const held = JSON.stringify(decodeLink(/#v1\.[\w-]+/.exec(text)![0]));
  return SECRETS.filter((secret) => held.includes(secret));
}

async function embedSnippet(page: Page): Promise<string> {
  await press(page, 'More');
  await press(page, 'Embed in a page');
  return page.getByLabel('Snippet').inputValue();
}

// As links once were: with something of every section.
test.beforeEach(({ page }) =>
  openScenario(
    page,
    {
      setup: "CREATE TABLE t (a text); INSERT INTO t VALUES ('secret_row');",
      query: 'SELECT a AS secret_query FROM t',
      options: { bugs: [PRESTO] },
    },
    {
      otherQuery: 'SELECT a AS secret_other FROM t',
      pasted: { texts: ['Seq Scan on secret_plan  (cost=0.00..1.00 rows=1 width=4)'] },
    },
  ),
);

for (const [section, shown] of [
  ['Optimize', ['secret_row', 'secret_query', PRESTO]],
  ['Compare queries', ['secret_row', 'secret_query', 'secret_other']],
  ['Paste a plan', ['secret_plan']],
  ['Bugs', []],
  ['Lessons', []],
] as const) {
  test(`the link, the address and the embed of ${section} hold only it`, async ({ page }) => {
    await press(page, section);
    expect(secretsIn(await copyLink(page))).toEqual(shown);
    expect(secretsIn(page.url())).toEqual(shown);
    expect(secretsIn(await embedSnippet(page))).toEqual(shown);
  });
}

test("a report's link holds neither the pasted plan nor query B", async ({ page }) => {
  await page.getByRole('tree').first().waitFor();
  await press(page, 'Export');
  await page.getByRole('dialog').getByText('Markdown', { exact: true }).click();
  const report = await page.getByLabel('Preview').inputValue();
  expect(secretsIn(report)).toEqual(['secret_row', 'secret_query', PRESTO]);
});

test('a link that holds every section opens whole, also after a reload', async ({ page }) => {
  await press(page, 'Paste a plan');
  await page.reload();
  await expect(page.getByLabel('EXPLAIN output')).toHaveValue(/secret_plan/);
  await press(page, 'Compare queries');
  await expect(editor(page, 'other')).toContainText('secret_other');
  await expect(editor(page, 'query')).toContainText('secret_query');
});
