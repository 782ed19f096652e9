import type { Locator, Page } from '@playwright/test';
import {
  copyLink,
  editor,
  expect,
  expectAccessible,
  expectVerdict,
  openBug,
  pasteInto,
  press,
  PRESTO,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

async function check(page: Page, query: string): Promise<Locator> {
  await pasteInto(page, 'query', query);
  await expect(editor(page, 'query')).toContainText(query.slice(-6));
  await press(page, 'Check my answer');
  return page.getByRole('status', { name: 'Grade' });
}

test('a student takes a lesson, and finds their own draft afterwards', async ({ page }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', 'SELECT 4711');
  await press(page, 'Lessons');
  await page.getByRole('link', { name: /NOT IN and the NULL/ }).click();

  await page.getByRole('checkbox', { name: /Cy/ }).press('Space');
  await expect(page.getByText('UNKNOWN')).toHaveCount(0);
  await press(page, 'Reveal the answer');
  await expect(page.getByRole('region', { name: 'Reveal' })).toBeFocused();
  await expect(page.getByText('The query returns no rows. You misjudged 1.')).toBeVisible();
  const rows = page.getByRole('table', { name: 'Row by row' });
  await expect(rows.locator('[data-truth]')).toHaveText(['FALSE', 'FALSE', 'UNKNOWN']);
  await expect(page.getByRole('tree')).toHaveCount(0);

  await press(page, 'Next: change something');
  await page.getByRole('button', { name: 'Do it for me' }).first().click();
  await expect(rows.locator('[data-truth]')).toHaveText(['FALSE', 'FALSE', 'TRUE']);
  await expect(page.getByRole('region', { name: 'Result', exact: true })).toContainText('Cy');

  await press(page, 'Next: the exercise');
  const notIn = 'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders';
  const grade = await check(page, `${notIn})`);
  await expect(grade).toContainText('Not yet. The query gives another result');
  await expect(grade.getByRole('table', { name: 'orders' })).toContainText('NULL');
  await expect(await check(page, `${notIn} WHERE customer_id = customer_id)`)).toContainText(
    'Passed.',
  );

  await page.reload();
  await press(page, 'All lessons');
  await expect(page.getByRole('link', { name: /NOT IN and the NULL.*Done/ })).toBeVisible();
  await press(page, 'Optimize');
  await expect(editor(page, 'query')).toContainText('4711');
});

test('a lesson with live truth tables is accessible on a phone, in both themes', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('./#lesson=equals-null.');
  await expect(page).toHaveTitle('Nothing equals NULL · nullscope');
  await press(page, 'Reveal the answer');
  await page.getByLabel('Condition 3').fill('p IS NULL');
  const truths = page.getByRole('table', { name: 'p IS NULL' }).locator('td');
  await expect(truths).toHaveText(['FALSE', 'FALSE', 'TRUE']);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expectAccessible(page);

  await page.getByRole('button', { name: /Exercise/ }).click();
  const checkButton = page.getByRole('button', { name: 'Check my answer' });
  await checkButton.evaluate((button) => button.scrollIntoView({ block: 'end' }));
  await checkButton.press('Enter');
  await expect(page.getByText('Write a query first.')).toBeInViewport();
});

test('a link keeps results hidden until they are revealed', async ({ page }) => {
  await openBug(page, PRESTO);
  await press(page, 'Hide results');
  const link = await copyLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await editor(page, 'query').waitFor();
  for (const hidden of [
    verdict(page),
    results(page),
    page.getByRole('tree'),
    page.getByText('UNKNOWN'),
  ]) {
    await expect(hidden).toHaveCount(0);
  }
  await press(page, 'Reveal');
  await expectVerdict(page, 'different');
});

test('a lecturer shares exercises as one link', async ({ page }) => {
  await page.goto('./#lesson=unheard-of');
  await expect(page.getByRole('alert')).toContainText('There is no lesson “unheard-of”.');
  await press(page, 'Write a set of exercises');
  await page.getByLabel('Title').fill('<b>Week 1</b>');
  await page.getByLabel('Task').fill('Count the known values.');
  await page.getByRole('dialog').getByLabel('Tables').fill('CREATE TABLE t (x integer);');
  await page.getByLabel('Reference answer').fill('SELECT COUNT(y) FROM t');
  await expect(page.getByText('The reference answer does not run.')).toBeVisible();
  await page.getByLabel('Reference answer').fill('SELECT COUNT(x) FROM t');
  await expect(page.getByText('Ready.')).toBeVisible();
  await press(page, 'Share as a link');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await expect(page.getByRole('heading', { name: '<b>Week 1</b>' })).toBeVisible();
  await expect(
    page.getByText('for practice, not for marks: the link holds the answers'),
  ).toBeVisible();
  await expect(await check(page, 'SELECT COUNT("Oslo") FROM t')).toContainText('Not yet.');
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('Oslo');
});

test('Back goes through a lesson’s parts, each as it was left', async ({ page }) => {
  const part = page.locator('[aria-current=step]');
  await openBug(page, PRESTO);
  await press(page, 'Lessons');
  await page
    .getByRole('list', { name: 'Plans and the optimizer' })
    .getByRole('link', { name: /Pushing a filter down/ })
    .click();
  await page.getByRole('checkbox', { name: /Bo/ }).check();
  await press(page, 'Reveal the answer');
  await expect(page.getByRole('treeitem', { name: /InnerJoin/ }).last()).toContainText('1 row');
  await press(page, 'Next: change something');
  await page.getByRole('button', { name: 'Do it for me' }).nth(1).click();
  await expectVerdict(page, 'different');
  await press(page, 'Next: the exercise');
  await expect(part).toHaveText('4 Exercise');

  await page.goBack();
  await expect(part).toHaveText('3 Change');
  await expectVerdict(page, 'different');
  await page.goBack();
  await expect(page.getByText('The query returns 1 row. You were right.')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('checkbox', { name: /Bo/ })).toBeChecked();
  await expect(page.getByRole('tree')).toHaveCount(0);
  await page.goForward();
  await expect(part).toHaveText('2 Reveal');
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Three-valued logic' })).toBeVisible();
});

test('on a phone a lesson’s results stand clear of its plans', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('./#lesson=filter-pushdown');
  await press(page, 'Reveal the answer');
  const plan = page.getByRole('tree', { name: 'Optimized plan' });
  const { y, height } = (await plan.getByRole('treeitem').last().boundingBox())!;
  expect((await results(page).boundingBox())!.y).toBeGreaterThan(y + height);
});
