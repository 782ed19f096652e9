import type { Locator, Page } from '@playwright/test';
import { expect, expectVerdict, openBug, openScenario, PRESTO, test, typeInto } from './support.ts';

/** PostgreSQL creates its database cluster when it starts. */
const STARTING = { timeout: 120_000 };

function engines(page: Page): Locator {
  return page.getByRole('region', { name: 'Real engines' });
}

function button(page: Page, name: string | RegExp): Locator {
  return engines(page).getByRole('button', { name });
}

test('all three engines side with the Presto example as written, from our own site', async ({
  page,
  context,
  baseURL,
}) => {
  test.slow();
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  const engineFiles = (): string[] => requests.filter((url) => url.endsWith('.bin'));

  await openBug(page, PRESTO);
  await expect(button(page, /^Run on DuckDB \d\.\d MB$/)).toBeVisible();
  expect(engineFiles()).toEqual([]);

  await button(page, 'Run on all three engines').click();
  await expect(engines(page).getByRole('progressbar', { name: /PostgreSQL/ })).toBeVisible();
  await expect(engines(page)).toContainText(
    'PostgreSQL, DuckDB and SQLite agree with the query as written.',
    STARTING,
  );

  for (const [name, operator] of [
    ['PostgreSQL', 'hashed SubPlan'],
    ['DuckDB', 'HASH_JOIN'],
    ['SQLite', 'LIST SUBQUERY'],
  ]) {
    await button(page, new RegExp(`^${name} [\\d.]+: 0 rows$`)).click();
    const dialog = page.getByRole('dialog', { name });
    await dialog.getByRole('radio', { name: 'Optimized' }).check();
    await expect(dialog.locator('[data-diff=missing]')).toHaveText('Cy');
    await dialog.getByRole('tab', { name: 'Its plan' }).click();
    await expect(dialog.getByRole('tree')).toContainText(operator);
    await page.keyboard.press('Escape');
  }

  await typeInto(page, 'query', 'SELECT customer_id / 2 FROM orders');
  await expect(engines(page)).toContainText('DuckDB differs from nullscope.');
  await expect(engines(page)).toContainText('The meaning of');

  expect(engineFiles()).toHaveLength(5);
  const { origin } = new URL(baseURL!);
  expect(requests.filter((url) => new URL(url).origin !== origin)).toEqual([]);
});

test('an endless query can be stopped, and no answer outlives its query', async ({ page }) => {
  await openScenario(page, { query: 'SELECT 1 > ALL (SELECT 0)' });
  await button(page, /^Run on SQLite/).click();
  await expect(engines(page)).toContainText('SQLite says: near "ALL": syntax error', STARTING);

  await typeInto(
    page,
    'query',
    'WITH RECURSIVE r AS (SELECT 1 n UNION ALL SELECT n FROM r) SELECT max(n) FROM r',
  );
  await expectVerdict(page, 'inconclusive');
  await expect(engines(page).getByRole('progressbar', { name: 'Running SQLite' })).toBeVisible();
  await expect(engines(page)).not.toContainText('syntax error');
  await button(page, 'Stop SQLite').click();

  await typeInto(page, 'query', "SELECT '<b>' AS tag");
  await expectVerdict(page, 'same');
  await button(page, /^Run on SQLite/).click();
  await button(page, /^SQLite [\d.]+: 1 row$/).click();
  await expect(page.getByRole('table', { name: 'SQLite' })).toContainText('<b>');
});

test('a download that fails says so, and can be tried again', async ({ page, context }) => {
  await context.route('**/*.bin', (route) => route.fulfill({ status: 404 }));
  await openBug(page, PRESTO);
  await button(page, /^Run on SQLite/).click();
  await expect(engines(page).getByRole('alert')).toContainText('SQLite could not be loaded');

  await context.unrouteAll();
  await button(page, /^Run on SQLite/).click();
  await expect(engines(page)).toContainText('SQLite agrees with the query as written.');
});
