import type { Locator, Page } from '@playwright/test';
import {
  copyLink,
  editor,
  expect,
  expectVerdict,
  linkTo,
  openBug,
  openScenario,
  test,
  verdict,
} from './support.ts';

function titles(page: Page): Locator {
  return page.getByRole('list', { name: 'Models' }).locator('h3 > button');
}

function section(page: Page, name: string): Locator {
  return page.getByRole('navigation', { name: 'Sections' }).getByRole('button', { name });
}

test('the gallery is searched and filtered by engine and kind', async ({ page }) => {
  await page.goto(linkTo({}, { tab: 'bugs' }));
  await page.getByRole('combobox', { name: 'Engine' }).selectOption('Spark');
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('nullability-inference');
  await expect(titles(page)).toHaveText([/outer join/, /MAX of no rows/]);

  const search = page.getByRole('searchbox', { name: 'Search the bugs' });
  await search.fill('#881');
  await expect(titles(page)).toHaveCount(1);
  await expect(page.getByRole('link', { name: 'Spark #881' })).toHaveAttribute(
    'href',
    'https://github.com/apache/spark/pull/881',
  );
  await expect(page.getByText('The report gives only a wrong nullability flag')).toBeVisible();

  await search.fill('(.*');
  await page.getByRole('button', { name: 'Clear the search and filters' }).click();
  await expect(titles(page).nth(40)).toBeAttached();
});

test("an example runs live, beside the user's own query", async ({ page }) => {
  await openScenario(page, { query: 'SELECT 42 AS mine' });
  await page.getByRole('button', { name: 'Show all bugs' }).click();
  await page.getByRole('button', { name: 'The COUNT bug', exact: true }).click();
  const example = page.getByRole('region', { name: 'Live example: The COUNT bug' });
  await expectVerdict(page, 'different');
  await example.getByRole('radio', { name: 'Fixed' }).check();
  await expectVerdict(page, 'same');
  const link = await copyLink(page);

  await section(page, 'Optimize').click();
  await expect(editor(page, 'query')).toContainText('mine');

  await page.goto('about:blank');
  await page.goto(link);
  await example.getByRole('button', { name: 'Open with its plans' }).click();
  await expect(verdict(page)).toContainText('a model of ClickHouse #112511');
  await expect(page.getByRole('tree')).toHaveCount(2);
  await page.goBack();
  await expect(example).toBeVisible();
});

test("a bug's link tells its story, and leads to its entry on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openBug(page, 'multiply-by-zero');
  await expect(page.getByRole('region', { name: 'Optimizer' })).toContainText('NULL times zero');
  await section(page, 'Bugs').click();
  await expect(page.getByRole('button', { name: 'x * 0 taken for 0' })).toBeInViewport();
  await expectVerdict(page, 'different');
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(390);
});
