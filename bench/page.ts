/** The built page beside PGlite and pev2, in one browser. Each visit has a new, empty profile. */
import { createRequire } from 'node:module';
import { chromium, type Page } from '@playwright/test';

import { SITE, startHost } from '../e2e/server.ts';
import { requireBrowser } from '../scripts/browser.mjs';
import { medianOf, medianTime, report } from './measure.ts';

const RUNS = 3;
/** As in app/store/runs.ts, which cannot be loaded outside a browser. */
const TYPING_PAUSE_MS = 150;
const EXAMPLE = '#bug=semi-join-as-left-join';
const COSTS = '  (cost=0.00..9.05 rows=5 width=7) (actual time=0.011..0.012 rows=5 loops=1)';
const SCANS = Array.from(
  { length: 500 },
  (_, i) => `  ->  Seq Scan on p${i}${COSTS}\n        Filter: (a > ${i})`,
);
const BIG_PLAN = [`Append${COSTS}`, ...SCANS].join('\n');

const require = createRequire(import.meta.url);
const host = await startHost(SITE);
const browser = await chromium.launch({ executablePath: requireBrowser() });

function onFreshPage(measure: (page: Page) => Promise<number>): Promise<number> {
  return medianOf(RUNS, async () => {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: 'block',
    });
    const time = await measure(await context.newPage());
    await context.close();
    return time;
  });
}

/** The page's own clock when the selector next matches. Ask before causing that. */
function whenShown(selector: string): string {
  return `new Promise((resolve) => {
    const look = () => document.querySelector(${JSON.stringify(selector)}) && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  })`;
}

async function openCold(page: Page): Promise<number> {
  await page.addInitScript(`window.shown = ${whenShown('[data-verdict]')}`);
  await page.goto(host.url + EXAMPLE);
  return page.evaluate<number>('window.shown');
}

async function startPostgres(page: Page): Promise<number> {
  await openCold(page);
  await page.locator('.monaco-editor').first().waitFor();
  await page.evaluate(
    "addEventListener('click', () => (window.clicked = performance.now()), true)",
  );
  await page.evaluate(`void (window.shown = ${whenShown('[data-stance]')})`);
  await page.getByRole('button', { name: /^Run on PostgreSQL/ }).click();
  return page.evaluate<number>('window.shown.then((time) => time - window.clicked)');
}

/** NOT IN becomes IN, which the bug leaves right, so the verdict flips. */
async function edit(page: Page): Promise<number> {
  await openCold(page);
  await page.locator('.monaco-editor').first().waitFor();
  await page.locator('[data-editor=query] .view-lines').getByText('NOT').dblclick();
  await page.evaluate(
    "addEventListener('keydown', () => (window.pressed = performance.now()), true)",
  );
  await page.evaluate(`void (window.shown = ${whenShown('[data-verdict=same]')})`);
  await page.keyboard.press('Delete');
  return (
    (await page.evaluate<number>('window.shown.then((time) => time - window.pressed)')) -
    TYPING_PAUSE_MS
  );
}

const PAINTED = 'new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))';

async function drawOurs(page: Page): Promise<number> {
  await openCold(page);
  await page.getByRole('button', { name: 'Paste a plan' }).click();
  const field = page.getByLabel('EXPLAIN output');
  await field.waitFor();
  return medianTime(1, async () => {
    await field.fill(BIG_PLAN);
    await page
      .getByRole('treeitem', { name: /Append/ })
      .first()
      .waitFor();
    await page.evaluate(PAINTED);
  });
}

async function drawPev2(page: Page): Promise<number> {
  await page.setContent('<div id="app" style="height: 900px"></div>');
  const folder = (name: string): string =>
    require.resolve(name).replace(/dist[\\/].*|index\.js$/, 'dist/');
  await page.addStyleTag({ path: `${folder('bootstrap')}css/bootstrap.min.css` });
  await page.addStyleTag({ path: `${folder('pev2')}pev2.css` });
  await page.addScriptTag({ path: `${folder('vue')}vue.global.prod.js` });
  await page.addScriptTag({ path: `${folder('pev2')}pev2.umd.js` });
  const props = JSON.stringify({ planSource: BIG_PLAN, planQuery: '' });
  return medianTime(1, async () => {
    await page.evaluate(
      `void Vue.createApp({ render: () => Vue.h(pev2.Plan, ${props}) }).mount('#app')`,
    );
    await page.locator('.plan-node').first().waitFor({ state: 'attached' });
    await page.evaluate(PAINTED);
  });
}

const times = {
  coldLink: await onFreshPage(openCold),
  coldPostgres: await onFreshPage(startPostgres),
  edit: await onFreshPage(edit),
  ourPlan: await onFreshPage(drawOurs),
  pev2Plan: await onFreshPage(drawPev2),
};
console.table(times);
report("A cold link beside PGlite's cold start", times.coldLink / times.coldPostgres, 0.15);
report('An edit beside a cold link', times.edit / times.coldLink, 0.2);
report('A plan of 500 nodes beside pev2', times.ourPlan / times.pev2Plan, 0.2);

await browser.close();
host.stop();
