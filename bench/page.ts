/** The built page beside PGlite and pev2, in one browser. */
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';

import { TYPING_PAUSE_MS } from '../app/store/typingPause.ts';
import { encodeLink } from '../engine/workbench/links/link.ts';
import { closeBrowser, EXAMPLE_URL, onFreshPage, openExample, SITE_URL } from './browser.ts';
import { report } from './measure.ts';
import { timeBetween, whenPainted, whenShown } from './pageClock.ts';
import { WAREHOUSE_QUERY, WAREHOUSE_SETUP } from './warehouse.ts';

const COSTS = '  (cost=0.00..9.05 rows=5 width=7) (actual time=0.011..0.012 rows=5 loops=1)';
const SCANS = Array.from(
  { length: 500 },
  (_, i) => `  ->  Seq Scan on p${i}${COSTS}\n        Filter: (a > ${i})`,
);
const BIG_PLAN = [`Append${COSTS}`, ...SCANS].join('\n');

const require = createRequire(import.meta.url);

async function openCold(page: Page): Promise<number> {
  await page.addInitScript(`window.shown = ${whenShown('[data-verdict]')}`);
  await page.goto(EXAMPLE_URL);
  return page.evaluate<number>('window.shown');
}

async function startPostgres(page: Page): Promise<number> {
  await openExample(page);
  const run = page.getByRole('button', { name: /^Run on PostgreSQL/ });
  return timeBetween(page, 'click', whenShown('[data-stance]'), () => run.click());
}

/** NOT IN becomes IN, which the bug leaves right, so the verdict flips. */
async function edit(page: Page): Promise<number> {
  await openExample(page);
  await page.locator('[data-editor=query] .view-lines').getByText('NOT').dblclick();
  const time = await timeBetween(page, 'keydown', whenShown('[data-verdict=same]'), () =>
    page.keyboard.press('Delete'),
  );
  return time - TYPING_PAUSE_MS;
}

/** The first edit of a visit, so that little of the code is warm. The Limit node shows it. */
async function editLongQuery(page: Page): Promise<number> {
  const scenario = { setup: WAREHOUSE_SETUP, query: WAREHOUSE_QUERY, options: {} };
  await openExample(page, SITE_URL + encodeLink({ scenario }));
  await page.getByRole('heading', { name: 'Bugs to try' }).waitFor();
  await page.locator('[data-editor=query] .monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+End');
  const drawn = whenPainted('[role=treeitem]', '1007');
  const time = await timeBetween(page, 'keydown', drawn, () => page.keyboard.press('7'));
  return time - TYPING_PAUSE_MS;
}

async function drawOurs(page: Page): Promise<number> {
  await openExample(page);
  await page.getByRole('button', { name: 'Paste a plan' }).click();
  await page.getByLabel('EXPLAIN output').click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), BIG_PLAN);
  return timeBetween(page, 'paste', whenPainted('[role=treeitem]'), () =>
    page.keyboard.press('ControlOrMeta+V'),
  );
}

async function drawPev2(page: Page): Promise<number> {
  // pev2 reads localStorage, which a blank page has not got.
  const body = '<div id="app" style="height: 900px"></div>';
  await page.route(SITE_URL, (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto(SITE_URL);
  const folder = (name: string): string =>
    require.resolve(name).replace(/dist[\\/].*|index\.js$/, 'dist/');
  await page.addStyleTag({ path: `${folder('bootstrap')}css/bootstrap.min.css` });
  await page.addStyleTag({ path: `${folder('pev2')}pev2.css` });
  await page.addScriptTag({ path: `${folder('vue')}vue.global.prod.js` });
  await page.addScriptTag({ path: `${folder('pev2')}pev2.umd.js` });
  const props = JSON.stringify({ planSource: BIG_PLAN, planQuery: '' });
  await page.evaluate(`void addEventListener('click', () =>
    Vue.createApp({ render: () => Vue.h(pev2.Plan, ${props}) }).mount('#app'))`);
  return timeBetween(page, 'click', whenPainted('.plan-node'), () => page.mouse.click(0, 0));
}

const times = {
  coldLink: await onFreshPage(openCold),
  coldPostgres: await onFreshPage(startPostgres),
  edit: await onFreshPage(edit),
  longEdit: await onFreshPage(editLongQuery),
  ourPlan: await onFreshPage(drawOurs),
  pev2Plan: await onFreshPage(drawPev2),
};
console.table(times);
report("A cold link beside PGlite's cold start", times.coldLink / times.coldPostgres, 0.15);
report('An edit beside a cold link', times.edit / times.coldLink, 0.2);
report('An edit of a long query beside a cold link', times.longEdit / times.coldLink, 0.5);
report('A plan of 500 nodes beside pev2', times.ourPlan / times.pev2Plan, 0.2);

await closeBrowser();
