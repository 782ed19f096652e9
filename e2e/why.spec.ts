import type { Locator, Page } from '@playwright/test';
import {
  DATAFUSION,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  results,
  test,
  verdict,
} from './support.ts';

const setup = `CREATE TABLE customers (id INT NOT NULL, name TEXT NOT NULL);
CREATE TABLE orders (customer_id INT, total INT);
INSERT INTO customers VALUES (1, 'Ada'), (5, 'Cy'), (6, 'Di'), (7, 'Ed');
INSERT INTO orders VALUES (1, 5), (NULL, 50), (1, NULL), (1, 70);`;

const NOT_IN = 'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)';

const why = (page: Page): Locator => page.getByRole('region', { name: 'Why', exact: true });
const pointed = (page: Page): Locator =>
  page.getByRole('grid', { name: 'orders' }).locator('[data-pointed]');

test('the Presto example leads to the NULL cell, and changing it flips the verdict', async ({
  page,
}) => {
  await openBug(page, PRESTO);
  await expect(why(page).getByRole('heading')).toHaveText("Why 'Cy' is not in the right answer");
  await expect(why(page).locator('[data-story=absent] [data-truth]')).toHaveText([
    'UNKNOWN',
    'FALSE',
    'UNKNOWN',
    'FALSE',
  ]);
  await expect(why(page).locator('[data-story=present] [data-truth]').first()).toHaveText('TRUE');
  await expect(why(page).getByText('They part at the WHERE')).toBeInViewport();
  await expect(pointed(page)).toHaveText('NULL');

  await why(page).getByRole('button', { name: 'orders row 2, customer_id' }).click();
  await expect(pointed(page)).toBeFocused();
  await page.keyboard.type('9');
  await page.keyboard.press('Enter');
  await expectVerdict(page, 'same');
  await expect(pointed(page)).toHaveCount(0);
});

test('the DataFusion example marks the iteration where the plans part', async ({ page }) => {
  await openBug(page, DATAFUSION);
  await page.getByRole('tab', { name: 'Iterations' }).click();
  await expect(
    page.getByRole('button', { name: 'The plans part in iteration 3', pressed: true }),
  ).toBeVisible();
  const under = (plan: string): Locator =>
    page.getByRole('group', { name: `${plan}: the recursion` });
  await expect(under('As written')).toContainText('New rows · 0 rows');
  await expect(under('Optimized')).toContainText('New rows · 1 row');
  await expect(under('As written').getByRole('listitem')).toHaveCount(3);

  await page.getByRole('button', { name: '“a is never NULL” breaks in iteration 2' }).click();
  await expect(page.getByRole('slider', { name: 'Iteration' })).toHaveValue('2');
  await expect(under('As written')).toContainText('New rows · 1 row');
});

test('rows lost to UNKNOWN lead, and a fix changes the query and its result', async ({ page }) => {
  await openScenario(page, { setup, query: NOT_IN });
  await expect(verdict(page)).toContainText(
    '0 rows. 3 were dropped as UNKNOWN, because orders.customer_id holds a NULL.',
  );
  await expectVerdict(page, 'same');
  const top = async (part: Locator): Promise<number> => (await part.boundingBox())!.y;
  expect(await top(results(page))).toBeLessThan(await top(page.getByRole('tree').first()));

  await page.getByRole('button', { name: 'Use NOT EXISTS' }).first().click();
  await expect(editor(page, 'query')).toContainText('EXISTS');
  await expect(verdict(page)).toContainText('Both plans return the same 3 rows.');

  await results(page)
    .getByRole('table', { name: 'As written' })
    .getByText('Di', { exact: true })
    .click();
  await expect(why(page).getByRole('heading')).toHaveText("Why 'Di' is in the result");
  await page.keyboard.press('ArrowDown');
  await expect(why(page).getByRole('heading')).toHaveText("Why 'Ed' is in the result");

  await page.getByRole('grid', { name: 'customers' }).getByText('Ada').click();
  await page.keyboard.press('Alt+Enter');
  await expect(why(page).getByRole('heading')).toHaveText(
    'Why customers row 1 is not in the result',
  );
});

test('a node shows its dropped rows, with padding unlike stored NULLs', async ({ page }) => {
  const query = 'SELECT name FROM customers LEFT JOIN orders ON customer_id = id WHERE total > 10';
  await openScenario(page, { setup, query });
  await expect(verdict(page)).toContainText('4 were dropped as UNKNOWN');
  const filter = page.getByRole('treeitem', { name: /^Filter/ }).first();
  await expect(filter).toContainText('dropped 1 FALSE, 4 UNKNOWN');
  await filter.getByText('Filter').click();

  const input = results(page).getByRole('table', { name: 'Input' });
  await expect(input.getByRole('rowheader')).toHaveText([
    '1 kept',
    '4 dropped as UNKNOWN',
    '1 dropped as FALSE',
  ]);
  await expect(input.getByRole('img', { name: 'SQL NULL' })).toHaveCount(1);
  await expect(input.getByRole('img', { name: 'padding NULL' })).toHaveCount(6);
  await input.getByRole('button', { name: 'Ask why about customers row 2' }).click();
  await expect(why(page)).toContainText('padding of the LEFT JOIN');
});

test('a NULL far down a long table is turned to', async ({ page }) => {
  const long = `CREATE TABLE customers AS SELECT 0 AS id, 'Ada' AS name;
    CREATE TABLE orders AS SELECT NULLIF(i, 70000) AS customer_id FROM generate_series(1, 100000) g(i);`;
  await openScenario(page, { setup: long, query: NOT_IN });
  await expect(why(page)).toContainText('and 99,999 others: 99,999 FALSE');
  await expect(pointed(page)).toBeInViewport();
  await expect(pointed(page).locator('..')).toHaveAttribute('aria-rowindex', '70001');
});
