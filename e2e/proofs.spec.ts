import type { Locator, Page } from '@playwright/test';
import {
  copyLink,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  press,
  PRESTO,
  test,
  typeInto,
} from './support.ts';

const SETUP = `CREATE TABLE t (a integer NOT NULL, b integer);
INSERT INTO t VALUES (1, 2);`;

const proof = (page: Page): Locator => page.getByRole('region', { name: 'Proof' });
const search = (page: Page): Locator => page.getByRole('region', { name: 'Counterexample search' });
const proveButton = (page: Page): Locator => page.getByRole('button', { name: /^Prove/ });

async function openPair(page: Page): Promise<void> {
  await openScenario(
    page,
    { setup: SETUP, query: 'SELECT b FROM t WHERE a = a' },
    { tab: 'compare', otherQuery: 'SELECT b FROM t' },
  );
  await expect(search(page)).toContainText('That is not a proof.');
}

test('proves a pair with no special headers, then runs unasked, and a link proves it again', async ({
  page,
  browser,
}) => {
  const downloads: string[] = [];
  page.on('request', (request) => {
    if (/z3|real-solver/.test(request.url())) downloads.push(request.url());
  });
  await openPair(page);
  expect(await page.evaluate(() => [crossOriginIsolated, typeof SharedArrayBuffer])).toEqual([
    false,
    'undefined',
  ]);
  await expect(proveButton(page)).toHaveText(/Prove \d\.\d MB/);
  expect(downloads).toEqual([]);

  await proveButton(page).click();
  await expect(proof(page)).toHaveAttribute('data-proof', 'proved');
  await expect(proof(page)).toContainText(
    'Equal, given that t.a is NOT NULL. Without that, this data parts them.',
  );
  await expect(search(page)).toBeHidden();
  await press(page, 'this data');
  await expect(proof(page).getByRole('table')).toContainText('NULL');
  const link = await copyLink(page);

  await press(page, 'Export');
  await expect(page.getByLabel('Preview')).toHaveValue(
    /Proved equal on all data\.\n\nEqual, given/,
  );
  await page.keyboard.press('Escape');

  // Only the solver finds this needle.
  await typeInto(
    page,
    'other',
    'SELECT b FROM t WHERE a * 7 + b * 3 <> 100003 OR a - b <> 1239 OR b IS NULL',
  );
  await expect(proof(page)).toContainText('The solver found data on which they differ (1 row)');
  await proof(page).getByRole('button', { name: 'Load this data' }).click();
  await expectVerdict(page, 'different');

  const other = await browser.newPage();
  await other.goto(link);
  await expect(proof(other)).toHaveAttribute('data-proof', 'proved');
  await other.close();
});

test('Stop ends the download, and a solver that cannot start leaves the rest working', async ({
  page,
}) => {
  await page.route(/z3-built/, () => {});
  await openPair(page);
  await proveButton(page).click();
  await expect(proof(page).getByRole('progressbar')).toBeVisible();
  await proof(page).getByRole('button', { name: 'Stop' }).click();
  await expect(proof(page)).toBeHidden();
  await expect.poll(() => page.workers().some((each) => /solver/.test(each.url()))).toBe(false);

  await page.route(/z3-built/, (route) => route.fulfill({ status: 404 }));
  await proveButton(page).click();
  await expect(proof(page).getByRole('alert')).toContainText('The solver could not be loaded');
  await expect(search(page)).toContainText('No counterexample');
  await typeInto(page, 'other', 'SELECT a FROM t');
  await expectVerdict(page, 'different');
});

test('refutes the guilty step, and proves the others', async ({ page }) => {
  await openBug(page, PRESTO);
  await expect(page.getByRole('button', { name: 'Edit this step as SQL' })).toBeVisible();
  await expect(proveButton(page)).toBeHidden();
  await press(page, 'Previous step');
  await page.getByRole('button', { name: /^Prove this step/ }).click();
  await expect(proof(page)).toHaveAttribute('data-proof', 'proved');
  await press(page, 'Next step');
  await expect(proof(page)).toContainText('Step 2 changes the result on this data');
  await press(page, 'Previous step');
  await expect(proof(page)).toContainText('Step 1');
  await press(page, 'Previous step');
  await expect(proof(page)).toContainText(/Of \d+ steps: 1 refuted, /);
  await press(page, 'Close the proof');
  await expect(proveButton(page)).toHaveText('Prove all steps');
});
