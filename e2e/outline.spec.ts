import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import type { View } from '../engine/protocol.ts';
import { copyLink, editor, expect, openBug, openScenario, PRESTO, test } from './support.ts';

const SETUP = `
CREATE TABLE regions (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE shops (id int PRIMARY KEY, region_id int, owner_id int, open boolean);
CREATE TABLE owners (id int PRIMARY KEY, name text NOT NULL, age int);
CREATE TABLE sales (shop_id int NOT NULL, amount int NOT NULL, day date);`;

const QUERY = `WITH totals AS (
  SELECT x.shop_id, sum(x.amount) AS total FROM sales x WHERE x.amount > 0 GROUP BY x.shop_id
)
SELECT r.name AS region, o.name AS owner, t.total, u.total AS again, v.total AS more
FROM shops s
JOIN owners o ON o.id = s.owner_id
LEFT JOIN regions r ON r.id = s.region_id
LEFT JOIN totals t ON t.shop_id = s.id
LEFT JOIN totals u ON u.shop_id = s.id + 1
LEFT JOIN totals v ON v.shop_id = s.id + 2
WHERE o.age BETWEEN 20 AND 60
ORDER BY 1`;

const before = (page: Page): Locator => page.getByRole('tree').first();
const after = (page: Page): Locator => page.getByRole('tree').last();
const node = (tree: Locator, name: RegExp): Locator => tree.getByRole('treeitem', { name }).first();
const button = (page: Page, name: string): Locator =>
  page.getByRole('button', { name, exact: true });
const topOf = async (item: Locator): Promise<number> => (await item.boundingBox())!.y;

async function open(page: Page, view?: View): Promise<void> {
  await openScenario(page, { setup: SETUP, query: QUERY }, view);
  await after(page).waitFor();
}

test('a long plan opens as two outlines that are level and scroll together', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await open(page);
  await expect(button(page, 'Outline')).toHaveAttribute('aria-pressed', 'true');
  await node(before(page), /^Sort/).focus();
  await page.keyboard.press('End');
  await expect(after(page).getByRole('treeitem').last()).toBeInViewport();
  const [left, right] = [before(page), after(page)].map((tree) => node(tree, /^Scan regions/));
  await expect.poll(async () => (await topOf(left)) - (await topOf(right))).toBe(0);
  const axe = new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).exclude('.monaco-editor');
  expect((await axe.analyze()).violations).toEqual([]);
});

test('a small plan opens as cards, and a link keeps another choice', async ({ page }) => {
  await openBug(page, PRESTO);
  await expect(button(page, 'Cards')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Outline').click();
  await page.goto(await copyLink(page));
  await page.reload();
  await expect(button(page, 'Outline')).toHaveAttribute('aria-pressed', 'true');
});

test('a step has its change in view, and folds the rest', async ({ page }) => {
  await open(page, { step: 0 });
  await expect(node(after(page), /^Filter.*o\.age/)).toBeInViewport({ ratio: 0.9 });
  await expect(node(before(page), /^Filter.*o\.age/)).toBeInViewport({ ratio: 0.9 });
  await expect(node(after(page), /CTE totals t/)).toHaveAttribute('aria-expanded', 'false');
});

test('a CTE folds by its name, on both sides', async ({ page }) => {
  await open(page, { step: 0 });
  await before(page).getByText('totals t').click();
  await expect(node(after(page), /CTE totals t/)).toHaveAttribute('aria-expanded', 'true');
});

test('a node counts the fields that it only hands on, and opens them', async ({ page }) => {
  await open(page);
  const sort = node(before(page), /^Sort/);
  await expect(sort.locator('[data-field]')).toHaveText(['region?']);
  await sort.getByRole('button', { name: 'Show 4 more fields' }).press('Enter');
  await expect(sort.locator('[data-field]')).toHaveCount(5);
});

test('a column of the result lights its path, and where it becomes nullable', async ({ page }) => {
  await open(page);
  await button(page, 'region may be NULL').click();
  const join = node(after(page), /^LeftJoin.*r\.id = s\.region_id/);
  await expect(join).toContainText('may be NULL from here');
  await expect(join).toBeInViewport();
  await expect(node(after(page), /^Scan regions/)).toHaveAttribute('data-on-path');
  await expect(node(after(page), /^Scan owners/)).not.toHaveAttribute('data-on-path');
});

test('the caret selects its operator', async ({ page }) => {
  await open(page);
  await editor(page, 'query').click();
  await page.keyboard.press('ControlOrMeta+End');
  const selected = before(page).getByRole('treeitem', { selected: true });
  await expect(selected).toHaveAccessibleName(/^Sort/);
  await page.keyboard.press('ArrowUp');
  await expect(selected).toContainText('o.age BETWEEN 20 AND 60');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('End');
  await expect(selected).toContainText('v.shop_id = s.id + 2');
});

test('plans take the whole window, with their steps, and give it back', async ({ page }) => {
  await open(page);
  await button(page, 'Use the whole window').click();
  const dialog = page.getByRole('dialog', { name: 'Plans' });
  expect(await dialog.boundingBox()).toMatchObject(page.viewportSize()!);
  await dialog.getByRole('button', { name: 'Next step' }).click();
  await expect(dialog.getByRole('tree').last()).toHaveAccessibleName(/^After step/);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Use the whole window')).toBeFocused();
});

for (const [reducedMotion, moves] of [
  ['no-preference', true],
  ['reduce', false],
] as const) {
  test(`between steps, with ${reducedMotion} for motion`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion });
    await open(page);
    await after(page).evaluate((tree: HTMLElement) =>
      tree.addEventListener('transitionrun', ({ propertyName }) => {
        if (propertyName === 'top') tree.dataset.moved = '';
      }),
    );
    await button(page, 'Next step').click();
    await expect(after(page)).toHaveAccessibleName(/^After step/);
    await expect(page.locator('[data-moved]')).toHaveCount(Number(moves));
  });
}

test('on a phone the wheel over cards scrolls the page, and zooms only with Ctrl', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openBug(page, PRESTO);
  const card = node(before(page), /^Filter/);
  await card.hover();
  const start = (await card.boundingBox())!;
  await page.mouse.wheel(0, 30);
  await expect.poll(() => topOf(card)).toBeCloseTo(start.y - 30, 0);
  expect((await card.boundingBox())!.width).toBeCloseTo(start.width, 0);
  await expect(before(page)).toHaveCSS('touch-action', 'pan-x pan-y');

  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -30);
  await expect.poll(async () => (await card.boundingBox())!.width).toBeGreaterThan(start.width + 9);
});

test('on a phone the guilty step’s chip never covers the selected one', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openBug(page, PRESTO);
  const chips = page.getByRole('toolbar', { name: 'Steps' });
  for (const key of ['ArrowRight', 'End', 'Home', 'ArrowRight']) {
    await chips.locator('[aria-current]').press(key);
    await expect
      .poll(async () => {
        const current = (await chips.locator('[aria-current]').boundingBox())!;
        const guilty = (await chips.locator('[data-guilty]').boundingBox())!;
        return current.x >= guilty.x + guilty.width || guilty.x >= current.x + current.width;
      })
      .toBe(true);
  }
});

test.describe('on a tablet', () => {
  test.use({ viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true });

  test('a line is tall enough for a finger', async ({ page }) => {
    await open(page);
    expect((await node(before(page), /Sort/).boundingBox())!.height).toBeGreaterThanOrEqual(24);
  });
});

test('an embed of 760 px shows both plans', async ({ page }) => {
  await page.setViewportSize({ width: 760, height: 560 });
  await page.goto(`./?embed#bug=${PRESTO}`);
  await page.getByText('Plans', { exact: true }).click();
  await expect(node(before(page), /^SemiJoin/)).toBeInViewport({ ratio: 0.9 });
  await expect(node(after(page), /^LeftJoin/)).toBeInViewport({ ratio: 0.9 });
});
