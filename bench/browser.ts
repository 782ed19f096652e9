/** The built site in a real browser. */
import { chromium, type Page } from '@playwright/test';
import { SITE, startHost } from '../e2e/server.ts';
import { requireBrowser } from '../scripts/browser.mjs';
import { medianOf, rounded } from './measure.ts';

const RUNS = 5;

const host = await startHost(SITE);
const browser = await chromium.launch({ executablePath: requireBrowser() });

export const SITE_URL = host.url;
export const EXAMPLE_URL = `${SITE_URL}#bug=semi-join-as-left-join`;

/** Each visit has a new, empty profile. */
export async function visit<Result>(work: (page: Page) => Promise<Result>): Promise<Result> {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const result = await work(await context.newPage());
  await context.close();
  return result;
}

export function onFreshPage(measure: (page: Page) => Promise<number>): Promise<number> {
  return medianOf(RUNS, () => visit(measure)).then(rounded);
}

export async function openExample(page: Page, url = EXAMPLE_URL): Promise<void> {
  await page.goto(url);
  await page.locator('.monaco-editor').first().waitFor();
  await page.waitForLoadState('networkidle');
}

export async function closeBrowser(): Promise<void> {
  await browser.close();
  host.stop();
}
