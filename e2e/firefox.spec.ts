/** A short visit in an ordinary Firefox. Playwright needs a build of its own, so Puppeteer drives it. */
import { expect, test as base } from '@playwright/test';
import { launch, type Page } from 'puppeteer-core';
import { findFirefox } from '../scripts/browser.mjs';
import { linkTo, PRESTO } from './support.ts';

const executablePath = findFirefox();

const test = base.extend<{ visit: (link: string) => Promise<Page> }>({
  visit: async ({ baseURL, viewport }, run) => {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      defaultViewport: viewport,
      timeout: 0,
    });
    const errors: unknown[] = [];
    await run(async (link) => {
      const page = await browser.newPage();
      // The test's own time limit applies.
      page.setDefaultTimeout(0);
      page.on('pageerror', (error) => errors.push(error));
      await page.goto(new URL(link, baseURL).href);
      return page;
    });
    await browser.close();
    expect(errors).toEqual([]);
  },
});

test.skip(executablePath === undefined, 'Firefox is not installed.');
test.slow();

test('Firefox shows a bug, and judges an edited query', async ({ visit }) => {
  const page = await visit(`./#bug=${PRESTO}`);
  await page.waitForSelector('[role=status][data-verdict=different]');
  await page.waitForSelector('[role=treeitem]', { visible: true });
  await page.locator('[data-editor=query] .monaco-editor .view-lines').click();
  const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
  await page.keyboard.down(modifier);
  await page.keyboard.press('a');
  await page.keyboard.up(modifier);
  await page.keyboard.type('SELECT 1');
  await page.waitForSelector('[role=status][data-verdict=same]');
});

test('Firefox names the limit when a pasted plan overflows its stack', async ({ visit }) => {
  const plan = '{"children": ['.repeat(20_000) + ']}'.repeat(20_000);
  const page = await visit(linkTo({}, { tab: 'plan', pasted: { texts: [plan] } }));
  const alert = await page.waitForSelector('[role=alert]');
  expect(await alert!.evaluate(({ textContent }) => textContent)).toContain(
    'limit of 1,000 levels',
  );
});
