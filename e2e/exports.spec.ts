import { readFile } from 'node:fs/promises';
import {
  DATAFUSION,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  test,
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
  await page.getByRole('button', { name: 'Edit this step as SQL' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('.monaco-editor', { hasText: 'LEFT' })).toBeVisible();
  await expectVerdict(page, 'different');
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
