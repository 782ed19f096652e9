import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { planExample } from '../engine/testing/planExamples.ts';
import { copyLink, expect, linkTo, openBug, PRESTO, test } from './support.ts';

const NOT_IN = planExample('postgres-not-in-analyze-psql');
const NOT_EXISTS = planExample('postgres-not-exists-unicode-psql');

async function openPlans(page: Page, ...texts: string[]): Promise<void> {
  await page.goto(linkTo({}, { tab: 'plan', pasted: { texts } }));
}

function nodes(page: Page, name: RegExp): Locator {
  return page.getByRole('treeitem', { name });
}

test('a pasted plan is drawn and explained, and outlasts a reload', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Paste a plan' }).click();
  await page.getByLabel('EXPLAIN output').fill(NOT_IN);
  await expect(nodes(page, /^Seq Scan on customers, 0 rows, null-aware.*0\.051 ms/)).toBeVisible();
  await expect(page.getByRole('note')).toContainText('SubPlan 1 is hashed');
  await nodes(page, /^Seq Scan on orders/).click();
  await expect(page.getByRole('note')).toContainText('Reads the rows of a table.');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.reload();
  await expect(page.getByRole('treeitem')).toHaveCount(2);
});

test('stages are steps, and a link holds the plan and the step', async ({ page }) => {
  await openPlans(page, '');
  await page.getByRole('button', { name: /^DataFusion drops/ }).click();
  await expect(nodes(page, /^Filter, changed, t\.a IS NOT NULL/)).toBeVisible();
  await expect(nodes(page, /^Filter, changed, Boolean\(true\)/)).toBeVisible();
  await page.getByRole('button', { name: /eliminate_filter/ }).click();
  await expect(nodes(page, /^Filter, removed/)).toBeVisible();

  await page.goto(await copyLink(page));
  await page.reload();
  await expect(nodes(page, /^Filter, removed/)).toBeVisible();
  await page.getByRole('button', { name: 'Final plan alone' }).click();
  await expect(nodes(page, /^ProjectionExec, recursive term.*b may be NULL/)).toBeVisible();
});

test('two plans are compared, and a cut-off one gets its line and no tree', async ({ page }) => {
  await openPlans(page, NOT_IN);
  await page.getByRole('button', { name: 'Compare with another' }).click();
  const second = page.getByRole('textbox', { name: 'Second plan' });
  await second.fill(NOT_EXISTS);
  await expect(nodes(page, /^Hash Anti Join, new, not null-aware/)).toBeVisible();

  await second.fill('Limit\n  ->  Hash Join\n        ->  Seq Scan on a');
  await expect(page.getByRole('alert')).toContainText('Line 2: The plan is cut off');
  await expect(page.getByRole('tree')).toHaveCount(0);
});

test('a plan’s text stays text', async ({ page }) => {
  await openPlans(page, `Seq Scan on "<script>x</script>"\n  Filter: (a = '=|\`<b>'::text)`);
  await expect(page.getByRole('treeitem')).toContainText('"<script>x</script>"');
  await expect(page.getByRole('treeitem')).toContainText("'=|`<b>'");
});

test('a big plan folds its repeats, and has search and an overview', async ({ page }) => {
  const scans = Array.from({ length: 500 }, (_, index) => `  ->  Seq Scan on part_${index}`);
  await openPlans(page, ['Append', ...scans].join('\n'));
  await expect(page.getByRole('treeitem')).toHaveCount(2);
  await expect(page.getByText('+ 499 more beside it')).toBeVisible();

  await page.getByLabel('Search the plan').fill('part_321');
  await expect(nodes(page, /part_321/)).toBeInViewport();
  await page.getByRole('button', { name: 'Unfold all' }).click();
  await expect(page.getByRole('treeitem')).toHaveCount(501);
  await expect(nodes(page, /part_321/)).toBeInViewport();
  await page.getByRole('button', { name: 'Cards' }).click();
  await expect(nodes(page, /part_321/)).toBeInViewport();
  await page.getByRole('img', { name: 'Overview of the plan' }).click();
  await expect(nodes(page, /part_321/)).not.toBeInViewport();
});

const CLAIMS: readonly (readonly [name: string, plan: string, said: string, unsaid: string])[] = [
  [
    'a null-safe anti join',
    'Nested Loop Anti Join\n  Join Filter: (NOT (t.a IS DISTINCT FROM u.b))\n  ->  Seq Scan on t\n  ->  Seq Scan on u',
    'counts two NULL keys as equal',
    'keeps the row',
  ],
  [
    'a hashed EXISTS',
    'Seq Scan on t\n  Filter: (NOT (ANY (a = (hashed SubPlan exists_to_any_1).col1)))\n  SubPlan exists_to_any_1\n    ->  Seq Scan on u',
    'is an EXISTS',
    'NOT IN',
  ],
  [
    'DataFusion’s semi join',
    'LeftSemi Join: t.a = u.b\n  TableScan: t\n  TableScan: u',
    'does not say whether two NULL keys match',
    'not null-aware',
  ],
];

for (const [name, plan, said, unsaid] of CLAIMS) {
  test(`of ${name}, the page says only what the plan shows`, async ({ page }) => {
    await openPlans(page, plan);
    await expect(page.getByRole('note')).toContainText(said);
    await expect(page.getByRole('note')).not.toContainText(unsaid);
  });
}

const SHAPES: readonly (readonly [name: string, plan: string, operators: number])[] = [
  ['MySQL’s tree', planExample('mysql-not-exists-vertical'), 4],
  ['Spark’s plan', planExample('spark-except-simple'), 9],
  ['a rounded box', '╭─ Dummy Scan ─╮\n│ ~1 row       │\n╰──────────────╯', 1],
  ['a lateral subquery', 'SubqueryAlias: s\n  Subquery:\n    TableScan: u', 3],
  ['a subplan in GROUPING', 'Seq Scan on t\n  Output: GROUPING((SubPlan expr_1))', 1],
  ['a root that never ran', 'Limit (never executed)\n  ->  Result (never executed)', 2],
  ['an empty row', ' QUERY PLAN\n-----\n Seq Scan on t\n \n Seq Scan on t\n(3 rows)', 1],
  ['rows in single quotes', "'Limit'\n'  ->  Seq Scan on t'", 2],
  [
    'a broken word',
    'Limit  (cost=0..2 rows=1 width=4)\n  ->  Result  (co\nst=0..1 rows=1 width=4)',
    2,
  ],
];

for (const [name, plan, operators] of SHAPES) {
  test(`a plan is drawn from ${name}`, async ({ page }) => {
    await openPlans(page, plan);
    await expect(page.getByRole('treeitem')).toHaveCount(operators);
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}
