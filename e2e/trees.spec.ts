import type { Locator, Page } from '@playwright/test';
import { editor, expect, openBug, openScenario, test } from './support.ts';

const PRESTO = 'semi-join-as-left-join';
const DATAFUSION = 'recursive-cte-trusts-anchor';

const before = (page: Page): Locator => page.getByRole('tree').first();
const after = (page: Page): Locator => page.getByRole('tree').last();
const node = (tree: Locator, name: RegExp): Locator => tree.getByRole('treeitem', { name }).first();
const stepBar = (page: Page): Locator => page.getByRole('navigation', { name: 'Optimizer steps' });
const currentStep = (page: Page): Locator => stepBar(page).locator('[aria-current]');

/** Clicks a node's title, away from its fields and its fold toggle. */
async function select(item: Locator): Promise<void> {
  await item.click({ position: { x: 14, y: 10 } });
}

/** Nodes that overlap, spill their content, lie outside the frame or are crossed by a loop. */
function layoutFaults(tree: Locator): Promise<string[]> {
  return tree.evaluate((frame) => {
    const boxOf = (element: Element): DOMRect => element.getBoundingClientRect();
    const meet = (a: DOMRect, b: DOMRect): boolean =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const holds = (outer: DOMRect, inner: DOMRect): boolean =>
      inner.left >= outer.left &&
      inner.right <= outer.right &&
      inner.top >= outer.top &&
      inner.bottom <= outer.bottom;

    const loopDots = [...frame.querySelectorAll<SVGPathElement>('[data-loop] path')].flatMap(
      (path) =>
        Array.from({ length: 99 }, (_, index) => {
          const along = path.getPointAtLength((path.getTotalLength() * (index + 1)) / 100);
          const { x, y } = new DOMPoint(along.x, along.y).matrixTransform(path.getScreenCTM()!);
          return new DOMRect(x, y, 0, 0);
        }),
    );
    const cards = [...frame.querySelectorAll('[role=treeitem]')];
    return cards.flatMap((card) => {
      const box = boxOf(card);
      const faults = {
        overlaps: cards.some((other) => other !== card && meet(box, boxOf(other))),
        spills: card.scrollWidth > card.clientWidth || card.scrollHeight > card.clientHeight,
        'is clipped': !holds(boxOf(frame), box),
        'is crossed': loopDots.some((dot) => meet(box, dot)),
      };
      return Object.entries(faults).flatMap(([fault, found]) =>
        found ? `${card.ariaLabel} ${fault}` : [],
      );
    });
  });
}

async function expectTidyTrees(page: Page): Promise<void> {
  await expect(page.getByRole('tree')).toHaveCount(2);
  await page.evaluate(() => document.fonts.ready);
  await expect.poll(() => layoutFaults(before(page))).toEqual([]);
  await expect.poll(() => layoutFaults(after(page))).toEqual([]);
}

function scaleOf(item: Locator): Promise<number> {
  return item.evaluate(
    (card: HTMLElement) => card.getBoundingClientRect().width / card.offsetWidth,
  );
}

for (const bug of [PRESTO, DATAFUSION]) {
  test(`${bug} opens with both trees whole and legible`, async ({ page }) => {
    await openBug(page, bug);
    await expectTidyTrees(page);
    expect(await scaleOf(node(after(page), /./))).toBeGreaterThan(0.7);
  });
}

test('long names, long predicates and many fields wrap', async ({ page }) => {
  const long = 'long_name_'.repeat(12);
  const columns = Array.from({ length: 40 }, (_, index) => `column_${index}`);
  await openScenario(page, {
    setup: `CREATE TABLE ${long} (${long} int, ${columns.map((name) => `${name} int`).join()});`,
    query: `SELECT * FROM ${long} a JOIN ${long} b USING (${long})
            WHERE ${columns.map((name) => `a.${name} > b.${name}`).join(' OR ')}`,
  });
  await page.getByRole('button', { name: 'Cards' }).click();
  for (const fit of await page.getByRole('button', { name: 'Fit', exact: true }).all()) {
    await fit.click();
  }
  await expectTidyTrees(page);
});

test('the trees are laid out again when the fonts come late', async ({ page }) => {
  const fonts: (() => Promise<void>)[] = [];
  await page.route('**/*.woff2', (route) => void fonts.push(() => route.continue()));
  await page.goto(`./#bug=${PRESTO}`, { waitUntil: 'commit' });
  await after(page).waitFor();
  await Promise.all(fonts.map((release) => release()));
  await page.unroute('**/*.woff2');
  await expectTidyTrees(page);

  // A card that was placed by its old width would now be off centre.
  const middleOf = async (name: RegExp): Promise<number> => {
    const { x, width } = (await node(after(page), name).boundingBox())!;
    return x + width / 2;
  };
  await expect
    .poll(async () => Math.abs((await middleOf(/^Project, new/)) - (await middleOf(/^Filter/))))
    .toBeLessThan(1);
});

test('the guilty step shows what it changed and the guard that it broke', async ({ page }) => {
  await openBug(page, PRESTO);
  await expect(currentStep(page)).toContainText('first to change the result');
  await expect(node(before(page), /^SemiJoin/)).toContainText('removed');
  await expect(node(after(page), /^LeftJoin/)).toContainText('new');
  await expect(before(page)).toContainText(/probe.*build/);
  await expect(page.getByRole('note').first()).toContainText(/may be NULL, because/);
  await expect(page.getByRole('note').last()).toContainText(/Safe only if.*Not so here/);
});

test('a field gives its reasons to the pointer and to the keyboard', async ({ page }) => {
  await openBug(page, PRESTO);
  const scan = node(after(page), /^Scan orders/);
  await scan.getByText('customer_id').hover();
  await expect(page.getByRole('tooltip')).toContainText(/may be NULL.*because.*NOT NULL/);

  await select(scan);
  await page.keyboard.press('Tab');
  await expect(scan.locator('[data-field]').first()).toBeFocused();
  await expect(page.getByRole('note').last()).toContainText(/NULL, because table orders/);
});

test('arrow keys walk, fold and unfold a tree', async ({ page }) => {
  await openBug(page, PRESTO);
  const items = before(page).getByRole('treeitem');
  await select(items.first());
  const count = await items.count();
  await page.keyboard.press('ArrowDown');
  await expect(items.nth(1)).toBeFocused();
  await expect(items.nth(1)).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.press('ArrowLeft');
  await expect(items).toHaveCount(2);
  await expect(items.nth(1)).toContainText(`${count - 2} folded`);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('End');
  await expect(items.nth(count - 1)).toBeFocused();
});

test('a tree pans, zooms and fits again', async ({ page }) => {
  await openBug(page, PRESTO);
  await expectTidyTrees(page);
  const root = node(before(page), /./);
  const start = (await root.boundingBox())!;
  await page.mouse.move(start.x - 20, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 80, start.y);
  await page.mouse.up();
  expect((await root.boundingBox())!.x).toBeCloseTo(start.x + 100, -1);

  await page.getByRole('button', { name: 'Zoom in' }).first().click();
  expect((await root.boundingBox())!.width).toBeGreaterThan(start.width);
  await page.getByRole('button', { name: 'Fit', exact: true }).first().click();
  expect(await root.boundingBox()).toEqual(start);
});

test('the plans can be read as text, and the legend explains the terms', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Text', exact: true }).click();
  await expect(page.getByRole('region', { name: /^After step/ }).locator('pre')).toContainText(
    'LeftJoin',
  );
  await page.getByRole('button', { name: 'Legend' }).click();
  await expect(page.getByRole('term')).toContainText(['x?', 'probe', 'build', 'mark']);
});

test('selecting a node says what it does and highlights its SQL', async ({ page }) => {
  await openBug(page, PRESTO);
  const highlights = editor(page, 'query').locator('..').locator('[class*=_highlight_]');
  await editor(page, 'query').waitFor();
  await select(node(before(page), /^Filter/));
  await expect(page.getByRole('note').first()).toContainText(/^Filter\. .*TRUE/);
  await expect(highlights.first()).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(highlights).toHaveCount(0);
});

test('a recursive CTE has its loop and the table of its columns', async ({ page }) => {
  await openBug(page, DATAFUSION);
  await expect(after(page).locator('[data-loop]')).toHaveCount(1);
  await select(node(after(page), /^Recursive/));
  const table = page.getByRole('table', { name: 'Columns of the recursive CTE' });
  await expect(table.getByRole('columnheader')).toHaveText([
    'Anchor',
    'Work table',
    'Recursive term',
    'Output',
  ]);
  await expect(table.getByRole('row').last().getByRole('cell').nth(2)).toHaveText(
    /b\? integer\s*may be NULL/,
  );
});

test('the step bar walks through the steps', async ({ page }) => {
  await openBug(page, PRESTO);
  await stepBar(page).getByRole('button', { name: 'All steps' }).click();
  await expect(after(page)).toHaveAccessibleName('Optimized plan');
  await stepBar(page).getByRole('button', { name: 'Next step' }).click();
  await expect(after(page)).toHaveAccessibleName('After step 1');
  await currentStep(page).press('ArrowRight');
  await expect(after(page)).toHaveAccessibleName('After step 2');
  await expect(currentStep(page)).toBeFocused();
});

test('a long optimization is skimmed by its runs, and searched by its steps', async ({ page }) => {
  const branches = [1, 2, 3, 4].map((n) => `SELECT x FROM a WHERE x + ${n} IN (SELECT y FROM b)`);
  await openScenario(page, {
    setup: 'CREATE TABLE a (x int); CREATE TABLE b (y int);',
    query: branches.join(' UNION ALL '),
  });
  await stepBar(page)
    .getByRole('button', { name: /\d+ steps/ })
    .click();
  const list = page.getByRole('dialog', { name: 'Every step' });
  await expect(list.getByRole('listitem').first()).toContainText('steps 1 to 4');
  await list.getByRole('searchbox').fill('IN subquery becomes');
  await expect(list.getByRole('listitem')).toHaveCount(4);
  await list.getByRole('button').nth(2).click();
  await expect(after(page)).toHaveAccessibleName('After step 3');
});

test('the first visit draws its trees at full size, and a notice does not squeeze them', async ({
  page,
}) => {
  await openBug(page, PRESTO);
  await expectTidyTrees(page);
  expect(await scaleOf(node(after(page), /^LeftJoin/))).toBeGreaterThan(0.95);

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('button', { name: 'Find smallest data' }).click();
  await page.getByRole('button', { name: 'Load this data' }).waitFor();
  await expectTidyTrees(page);
});

test('a rule that was held back says why', async ({ page }) => {
  await openScenario(page, {
    setup: 'CREATE TABLE a (x int); CREATE TABLE b (y int);',
    query: 'SELECT x FROM a WHERE x NOT IN (SELECT y FROM b)',
  });
  await page.getByRole('button', { name: /held back by a guard/ }).click();
  await expect(page.getByRole('dialog')).toContainText('may be NULL');
});

test('a plan too big to read whole opens on what the step changed', async ({ page }) => {
  const branches = Array.from({ length: 12 }, (_, index) => `SELECT x FROM t WHERE x > ${index}`);
  const query = [...branches, 'SELECT x FROM t WHERE x IN (SELECT x FROM t)'].join(' UNION ALL ');
  await openScenario(page, { setup: 'CREATE TABLE t (x int);', query }, { form: 'cards' });
  await stepBar(page)
    .getByRole('button', { name: /semi join/ })
    .first()
    .click();
  const added = node(after(page), /^SemiJoin.*new/);
  await expect(added).toBeInViewport({ ratio: 0.99 });
  await expect.poll(() => scaleOf(added)).toBeGreaterThan(0.59);

  await page.getByRole('button', { name: 'Unfold all' }).last().click();
  await expect(added).toBeInViewport({ ratio: 0.99 });
  await page
    .getByRole('button', { name: /out of view/ })
    .last()
    .click();
  await expect.poll(() => layoutFaults(after(page))).toEqual([]);
  await expect(after(page).locator('[data-far-name=added]')).toHaveText(/SemiJoin/);
});
