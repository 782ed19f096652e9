/** Chromium, without the features that the oldest supported Safari lacks. */
import type { Locator } from '@playwright/test';
import { editor, expect, openBug, openScenario, PRESTO, test } from './support.ts';

test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    Reflect.deleteProperty(Element.prototype, 'checkVisibility');
    const supports = CSS.supports.bind(CSS);
    Reflect.set(
      CSS,
      'supports',
      (...query: [string, string]) => query[0] !== 'field-sizing' && supports(...query),
    );
  });
  await page.route('**/*.css', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replaceAll('field-sizing', 'unknown-property');
    await route.fulfill({ response, body });
  });
});

function hiddenHeight(area: Locator): Promise<number> {
  return area.evaluate((element) => element.scrollHeight - element.clientHeight);
}

test('F6 goes to the next panel without checkVisibility', async ({ page }) => {
  await openBug(page, PRESTO);
  await editor(page, 'query').click();
  await page.keyboard.press('F6');
  await expect(page.getByRole('region', { name: 'Data panel' }).locator(':focus')).toBeVisible();
});

test('a cell’s editor grows with its text, and keeps to its column', async ({ page }) => {
  const setup = "CREATE TABLE t (s text, n integer); INSERT INTO t VALUES ('one', 1);";
  await openScenario(page, { setup, query: 'SELECT * FROM t' });
  const cell = page.getByRole('grid', { name: 't', exact: true }).locator('td').first();
  const before = (await cell.boundingBox())!.width;
  await cell.dblclick();
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('two');
  expect(await hiddenHeight(page.getByLabel('s in row 1'))).toBe(0);
  expect((await cell.boundingBox())!.width).toBeLessThanOrEqual(before + 1);
});

test('an exercise’s task grows with its text', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: 'Write a set of exercises' }).click();
  await page.getByLabel('Task').fill('a\nb\nc\nd\ne');
  expect(await hiddenHeight(page.getByLabel('Task'))).toBe(0);
});
