import { readFile } from 'node:fs/promises';
import {
  DATAFUSION,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  test,
  verdict,
} from './support.ts';

async function openExport(page, format) {
  await page.getByRole('tree').nth(1).waitFor();
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('dialog').getByText(format, { exact: true }).click();
}

async function downloaded(page) {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  return readFile(await (await started).path());
}

test('copies a bug report with the guilty step and the link', async ({ page }) => {
  await openBug(page, PRESTO);
  await openExport(page, 'Markdown');
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect(page.getByText('Copied', { exact: true })).toBeVisible();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toContain('bucketed-semi-join-to-left-join');
  expect(report).toContain('#v1.');
});

test('opens the guilty step as SQL in Compare, where it is wrong too', async ({ page }) => {
  await openBug(page, PRESTO);
  await openExport(page, 'Plan as SQL');
  await expect(page.getByLabel('Preview')).toHaveValue(/LEFT JOIN/);
  await page.getByRole('dialog').getByRole('button', { name: 'Edit this step as SQL' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('.monaco-editor', { hasText: 'LEFT' })).toBeVisible();
  await expectVerdict(page, 'different');
});

test('a step is edited as SQL from the step itself, with the parameters kept', async ({ page }) => {
  await openScenario(
    page,
    {
      setup: 'CREATE TABLE t (a int); INSERT INTO t VALUES (1), (2)',
      query: 'SELECT a FROM t WHERE a IN (SELECT a FROM t WHERE a > $1)',
      options: { parameters: { 1: '1' } },
    },
    { step: 0 },
  );
  const steps = page.getByRole('navigation', { name: 'Optimizer steps' });
  await steps.getByRole('button', { name: 'Edit this step as SQL' }).click();
  await expect(verdict(page)).toContainText('both queries return the same row');

  await page.goBack();
  await steps.getByRole('button', { name: 'All steps' }).click();
  await expect(steps.getByRole('button', { name: 'Edit this step as SQL' })).toBeHidden();
});

test('a step that leaves no plan says why it has no SQL', async ({ page }) => {
  await openBug(page, 'recursive-cte-rejects-nullable-term');
  await page.getByRole('button', { name: 'Edit this step as SQL' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('leaves no plan');
});

const SIXTY_ROWS =
  'CREATE TABLE t AS SELECT i AS id, nullif(i, 45) AS a FROM generate_series(1, 60) g(i)';

test('a long report shows and marks the wrong row', async ({ page }) => {
  const options = { bugs: ['self-equality-to-true'] };
  await openScenario(page, { setup: SIXTY_ROWS, query: 'SELECT * FROM t WHERE a = a', options });
  await openExport(page, 'Markdown');
  await expect(page.getByLabel('Preview')).toHaveValue(/^\+ 45 \| NULL$/m);
});

test('Compare exports both queries', async ({ page }) => {
  await openScenario(
    page,
    { setup: SIXTY_ROWS, query: 'SELECT * FROM t' },
    { tab: 'compare', otherQuery: 'SELECT * FROM t WHERE a > 0' },
  );
  const preview = page.getByLabel('Preview');
  await openExport(page, 'Markdown');
  await expect(preview).toHaveValue(/Query B[^]*a > 0[^]*^- 45 \| NULL$[^]*#v1\./m);

  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('Plan as SQL')).toBeHidden();
  await dialog.getByText('SQL script').click();
  await expect(preview).toHaveValue(/-- Query A\nSELECT \* FROM t;\n\n-- Query B\n/);
  await dialog.getByText('Results as CSV').click();
  await page.getByLabel('Variant').selectOption('Query B');
  await expect(preview).toHaveValue(/44,44\s+46,46/);
  await dialog.getByText('Trees').click();
  expect((await downloaded(page)).toString()).toContain('Query B');
});

test('draws the trees as SVG and PNG, with markup in a value kept as text', async ({ page }) => {
  await openScenario(page, { query: `SELECT '<script>alert(1)</script>' AS "<b>"` });
  await openExport(page, 'Trees');
  const svg = (await downloaded(page)).toString();
  expect(svg).toContain('&lt;script&gt;');
  expect(svg).not.toMatch(/<script|<b>/);

  await page.getByLabel('Variant').selectOption('PNG');
  expect((await downloaded(page)).subarray(1, 4).toString()).toBe('PNG');
});

test('the picture marks a false claim, and explains the mark', async ({ page }) => {
  await openBug(page, DATAFUSION);
  await openExport(page, 'Trees');
  expect((await downloaded(page)).toString()).toMatch(/>a! .*yet held one/s);
});
