import type { Locator, Page } from '@playwright/test';
import {
  DATAFUSION,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  pasteInto,
  PRESTO,
  results,
  test,
  verdict,
} from './support.ts';

const optimizer = (page: Page): Locator =>
  page.getByRole('region', { name: 'Optimizer', exact: true });
const queryPanel = (page: Page): Locator => page.getByRole('region', { name: 'Query panel' });
const boxOf = async (locator: Locator): Promise<DOMRect> =>
  locator.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);

const SETUP = 'CREATE TABLE a (k int PRIMARY KEY, x int); CREATE TABLE b (k int NOT NULL, y int);';
const LONG_QUERY = `SELECT\n${Array.from(
  { length: 30 },
  (_, i) => `  ${1_000_000 + i} AS a_column_with_a_name_that_goes_on_for_quite_a_long_while_${i}`,
).join(',\n')}`;

test('the editor grows with the query, and the result never ends within a number', async ({
  page,
}) => {
  await openScenario(page, { query: 'SELECT 1' });
  const small = await boxOf(queryPanel(page));
  await pasteInto(page, 'query', LONG_QUERY);
  const half = page.viewportSize()!.width / 2;
  await expect.poll(async () => (await boxOf(queryPanel(page))).width).toBeGreaterThan(half - 2);
  expect((await boxOf(queryPanel(page))).height).toBeGreaterThan(small.height);

  const table = results(page).getByRole('table');
  await expect(table).toContainText('1000029');
  const cutCells = (): Promise<number> =>
    table.evaluate((element) => {
      const { left } = element.getBoundingClientRect();
      const edges = [left, left + element.clientWidth];
      const boxes = [...element.querySelectorAll('[role=cell]')].map((cell) =>
        cell.getBoundingClientRect(),
      );
      return boxes.filter((box) => edges.some((x) => box.left < x - 2 && box.right > x + 2)).length;
    });
  await expect.poll(cutCells).toBe(0);
  await table.focus();
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => table.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(0);
  await expect.poll(cutCells).toBe(0);
});

test('results that agree are shown once, and the why pane waits for a question', async ({
  page,
}) => {
  await openScenario(page, { query: 'SELECT 7 AS n' });
  const why = page.getByRole('region', { name: 'Evidence' });
  await expect(results(page).getByRole('table')).toHaveCount(1);
  await expect(why).toBeHidden();
  await results(page).getByRole('cell', { name: '7' }).click();
  await why.getByRole('button', { name: 'Clear' }).click();
  await expect(why).toBeHidden();
});

test('the Optimizer panel has only what bears on the query', async ({ page }) => {
  await openScenario(page, {
    setup: SETUP,
    query: 'SELECT k FROM a WHERE k NOT IN (SELECT y FROM b)',
  });
  const panel = optimizer(page);
  await expect(panel.getByRole('switch', { name: /NOT IN as a plain anti join/ })).toBeVisible();
  await expect(panel.getByRole('switch', { name: 'Subquery → semi join' })).toBeChecked();
  await expect(panel).not.toContainText('Presto #27643');
  await expect(panel.getByRole('radiogroup')).toHaveCount(0);

  await openBug(page, PRESTO);
  await expect(panel.getByRole('radiogroup')).toHaveAccessibleName(/bucketed semi join/);
  await expect(panel.getByRole('radiogroup')).toBeInViewport({ ratio: 1 });
});

test('where the recursion modes agree, a query on which they differ is offered', async ({
  page,
}) => {
  await openBug(page, DATAFUSION);
  await expect(optimizer(page).getByRole('radiogroup')).toBeInViewport({ ratio: 1 });
  await page.getByRole('button', { name: 'Open a query on which they differ' }).click();
  await expect(editor(page, 'query')).toContainText('doubling');
  await expect(page.getByRole('radio', { name: 'Fixpoint' })).toBeVisible();
  await expect(optimizer(page)).not.toContainText('same answer');
});

test('empty tables test nothing, and can be filled and emptied again', async ({ page }) => {
  await openScenario(page, {
    setup: SETUP,
    query: 'SELECT a.k, y FROM a LEFT JOIN b ON b.k = a.k',
  });
  await expect(verdict(page)).toContainText('That tests nothing');
  await page.getByRole('button', { name: 'Fill with rows' }).click();
  await expect(verdict(page)).toContainText('Both plans return the same');
  await expect(results(page).getByRole('img', { name: 'SQL NULL' }).first()).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).first().click();
  await expect(verdict(page)).toContainText('That tests nothing');
});

test('a ready schema opens, with the query’s tables first and the others in a list', async ({
  page,
}) => {
  await openScenario(page, { query: 'SELECT 42 AS mine' });
  await page.getByRole('button', { name: 'Ready schemas' }).click();
  await page.getByRole('button', { name: 'Suppliers that were never late' }).click();
  await expectVerdict(page, 'same');
  await expect(page.getByRole('grid')).toHaveCount(3);
  const others = page.getByRole('list', { name: 'Other tables' }).getByRole('button');
  await expect(others).toHaveCount(5);
  await others.filter({ hasText: 'region' }).click();
  await expect(page.getByRole('grid', { name: 'region' })).toBeInViewport();
  await page.getByRole('searchbox', { name: 'Find a table' }).fill('supplycost');
  await expect(page.getByRole('grid')).toHaveAccessibleName('partsupp');
  await page.goBack();
  await expect(editor(page, 'query')).toContainText('mine');
});

test.describe('on the narrowest phone', () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test('the header has two rows, a swipe over the editor scrolls, and a tap edits', async ({
    page,
  }) => {
    await openScenario(page, { query: LONG_QUERY });
    await editor(page, 'query').waitFor();
    expect((await boxOf(page.getByRole('banner'))).height).toBeLessThan(90);

    const session = await page.context().newCDPSession(page);
    for (let y = 500; y >= 300; y -= 20) {
      const type = y === 500 ? 'touchStart' : 'touchMove';
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: 160, y }] });
    }
    const scrolled = (): Promise<number> =>
      page.getByRole('main').evaluate(({ scrollTop }) => scrollTop);
    await expect.poll(scrolled).toBeGreaterThan(100);
    await session.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
    const field = page.getByRole('textbox', { name: 'Query' });
    await expect(field).not.toBeFocused();
    await page.touchscreen.tap(160, 400);
    await expect(field).toBeFocused();
  });

  test('a counterexample of five tables starts with the one that has the NULL', async ({
    page,
  }) => {
    await openScenario(page, {
      setup: ['a', 'b', 'c', 'd', 'e'].map((name) => `CREATE TABLE ${name} (k int);`).join('\n'),
      query: `SELECT k FROM a JOIN b USING (k) JOIN c USING (k) JOIN d USING (k)
        WHERE k NOT IN (SELECT k FROM e)`,
      options: { bugs: ['not-in-as-plain-anti-join'] },
    });
    const found = page.getByRole('group', { name: 'The data that was found' });
    await expect(found.getByRole('table').first()).toHaveAccessibleName('e');
    await expect(found.getByRole('img', { name: 'SQL NULL' })).toBeInViewport();
  });
});
