/** An edit of one cell in a big table, beside loading that table. Both end at the painted grid. */
import type { Page } from '@playwright/test';
import { encodeLink } from '../engine/workbench/links/link.ts';
import { closeBrowser, openExample, SITE_URL, visit } from './browser.ts';
import { median, report, rounded } from './measure.ts';
import { timeBetween, whenPainted } from './pageClock.ts';

const RUNS = 5;
const ROWS = 100_000;
const CELLS = '[role=grid][aria-label=sales] td';

function rowSql(id: number): string {
  const day = new Date(Date.UTC(2020, 0, 1 + (id % 1500))).toISOString().slice(0, 10);
  const amount = (((id * 7919) % 50_000) / 100).toFixed(2);
  const coupon = id % 3 === 0 ? `'C${id % 977}'` : 'NULL';
  return `(${id}, 'customer ${(id * 31) % 20_000}', '${day}', ${1 + (id % 9)}, ${amount}, ${coupon})`;
}

const SCRIPT = `CREATE TABLE sales (
  id integer PRIMARY KEY, customer text NOT NULL, sold_on date, quantity integer,
  amount numeric(8,2) CHECK (amount >= 0), coupon text
);
INSERT INTO sales VALUES
${Array.from({ length: ROWS }, (_, id) => rowSql(id)).join(',\n')};
`;

async function load(page: Page): Promise<number> {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'sales.sql'));
    return transfer;
  }, SCRIPT);
  return timeBetween(page, 'drop', whenPainted(CELLS), () =>
    page.dispatchEvent('main', 'drop', { dataTransfer }),
  );
}

async function edit(page: Page): Promise<number> {
  await page.locator(CELLS).getByText('customer 93', { exact: true }).dblclick();
  await page.getByLabel('customer in row 4').fill('someone else');
  const shown = whenPainted(`${CELLS}:not(:has(textarea))`, 'someone else');
  return timeBetween(page, 'keydown', shown, () => page.keyboard.press('Enter'));
}

async function loadAndEdit(page: Page): Promise<Record<'load' | 'edit', number>> {
  const scenario = { setup: '', query: 'SELECT count(coupon) FROM sales', options: {} };
  await openExample(page, SITE_URL + encodeLink({ scenario }));
  const loading = await load(page);
  await page.getByText('No bug would change its plan').waitFor();
  await page.waitForLoadState('networkidle');
  return { load: loading, edit: await edit(page) };
}

const runs: Record<'load' | 'edit', number>[] = [];
for (let run = 0; run < RUNS; run++) runs.push(await visit(loadAndEdit));
const times = {
  load: rounded(median(runs.map((run) => run.load))),
  edit: rounded(median(runs.map((run) => run.edit))),
};
console.table(times);
report('A grid edit beside loading its table', times.edit / times.load, 0.1);

await closeBrowser();
