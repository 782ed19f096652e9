import {
  editor,
  expect,
  expectVerdict,
  openScenario,
  openSetupEditor,
  results,
  test,
} from './support.ts';
import { ASSUMED_COMMENT } from '../engine/base/draftLabel.ts';

const setup = `CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE orders (customer_id INTEGER);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Cyrus');
INSERT INTO orders VALUES (1), (NULL);`;
const query = 'SELECT name\nFROM customers\nWHERE id NOT IN (\n  SELECT customer_id FROM orders\n)';

test('a fix changes the query and its result, and can be undone', async ({ page }) => {
  await openScenario(page, { setup, query });
  const warnings = page.getByRole('dialog', { name: 'Warnings' });
  const count = page.getByRole('button', { name: '1 warning' });
  const found = results(page).getByRole('cell', { name: 'Cyrus' });
  await expect(page.locator('.squiggly-warning').first()).toBeVisible();

  await count.press('Enter');
  await expect(warnings).toContainText('orders.customer_id may be NULL');
  await warnings.getByRole('button', { name: 'Use NOT EXISTS' }).press('Enter');
  await expect(editor(page, 'query')).toContainText('NOT EXISTS');
  await expect(page.locator('.squiggly-warning')).toHaveCount(0);
  await expect(found.first()).toBeVisible();

  await page.getByRole('button', { name: 'Undo fix' }).click();
  await expect(editor(page, 'query')).toContainText('NOT IN');
  await expect(count).toBeVisible();
});

test('repeats of a trap are folded under the first, and a change is only analysed', async ({
  page,
}) => {
  const change = 'DELETE FROM orders\nWHERE customer_id <> 2 AND customer_id <> 3';
  await openScenario(page, { setup, query: change });
  await expectVerdict(page, 'same');
  await page.getByRole('button', { name: '2 warnings' }).click();
  const warnings = page.getByRole('dialog', { name: 'Warnings' });
  const fixes = warnings.getByRole('button', { name: 'Use IS DISTINCT FROM' });
  await expect(fixes).toHaveCount(1);
  await warnings.getByText('The same trap in 1 more place').click();
  await fixes.nth(1).click();
  await expect(editor(page, 'query')).toContainText('IS DISTINCT FROM 3');
});

test('the hover gives the message and the fixes', async ({ page }) => {
  await openScenario(page, { setup, query });
  await page.locator('.squiggly-warning').first().waitFor();
  await editor(page, 'query').getByText('NOT', { exact: true }).hover();
  const hover = page.locator('.monaco-hover:visible');
  await expect(hover).toContainText('NOT IN is never TRUE');
  await hover.getByText('Add IS NOT NULL to the subquery').click();
  await expect(editor(page, 'query')).toContainText('IS NOT NULL');

  await expect(hover).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor(page, 'query')).not.toContainText('IS NOT NULL');
});

test('a query with no schema gets tables that are labelled as assumed', async ({ page }) => {
  await openScenario(page, { query });
  await expectVerdict(page, 'error');
  await page.getByRole('button', { name: 'Draft the missing tables' }).click();
  await expectVerdict(page, 'same');
  await expect(page.getByRole('region', { name: 'Data panel' })).toContainText(
    'Assumed: customers, orders',
  );
  await openSetupEditor(page);
  await expect(editor(page, 'setup')).toContainText('-- ASSUMED');
});

test('a drafted table takes a column that the query names later', async ({ page }) => {
  const setup = `${ASSUMED_COMMENT}\nCREATE TABLE t (\n  a INTEGER\n);\nINSERT INTO t VALUES (7);`;
  await openScenario(page, { setup, query: "SELECT a, email FROM {{ ref('t') }}" });
  await expectVerdict(page, 'error');
  await page.getByRole('button', { name: 'Draft the missing columns' }).click();
  await expectVerdict(page, 'same');
  await openSetupEditor(page);
  await expect(editor(page, 'setup')).toContainText("(7, 'ada@example.com')");
});
