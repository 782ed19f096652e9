import { appendFile, cp } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { SITE, startHost } from './server.ts';
import { expect, expectVerdict, PRESTO, results, test, typeInto } from './support.ts';

test.use({ serviceWorkers: 'allow' });

async function visitOnce(page: Page, url: string): Promise<void> {
  await page.goto(`${url}#bug=${PRESTO}`);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}

function cachedEngineFiles(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flatMap((list) =>
      list.map(({ url }) => url).filter((url) => /real-|\.bin/.test(url)),
    );
  });
}

async function runOnSqlite(page: Page): Promise<void> {
  await page.getByRole('button', { name: /^Run on SQLite/ }).click();
  await expect(page.getByText('SQLite agrees with the query as written.')).toBeVisible();
}

test('after one visit every tab works offline, and so does an engine that was used', async ({
  page,
}) => {
  const host = await startHost(SITE);
  await visitOnce(page, host.url);
  expect(await cachedEngineFiles(page)).toEqual([]);
  await runOnSqlite(page);
  await expect.poll(() => cachedEngineFiles(page)).toHaveLength(2);

  host.stop();
  await page.reload();
  await expectVerdict(page, 'different');
  await runOnSqlite(page);
  await page.getByRole('navigation').getByRole('button', { name: 'Bugs' }).click();
  await expect(page.getByRole('main')).toContainText('DataFusion');
  await page.goto(`${host.url}?from=slides#lesson=not-in`);
  await expect(page.getByRole('heading', { name: /NOT IN/ }).first()).toBeVisible();
});

test('a new version announces itself, keeps the draft and reloads no other tab', async ({
  page,
  context,
}) => {
  const site = test.info().outputPath('site');
  await cp(SITE, site, { recursive: true, filter: (file) => !file.endsWith('.bin') });
  const host = await startHost(site);
  await visitOnce(page, host.url);
  await typeInto(page, 'query', "SELECT 'mine' AS own");
  const other = await context.newPage();
  await other.goto(host.url);
  await expect(results(other)).toContainText('mine');
  await other.evaluate(() => (document.title = 'Not reloaded'));

  await appendFile(path.join(site, 'sw.js'), '\n// A later version.\n');
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  const notice = 'A new version of nullscope is ready.';
  await expect(page.getByText(notice)).toBeVisible();
  const reloaded = page.waitForEvent('load');
  await page.getByRole('button', { name: 'Reload' }).click();
  await reloaded;
  await expect(results(page)).toContainText('mine');
  await expect(page.getByText(notice)).toBeHidden();
  await expect(other.getByText(notice)).toBeVisible();
  await expect(other).toHaveTitle('Not reloaded');
  host.stop();
});
