import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { DATAFUSION, editor, expect, openBug, PRESTO, results, test } from './support.ts';

async function accessibilityViolations(page: Page): Promise<string[]> {
  await editor(page, 'query').waitFor();
  await page.getByRole('tree').last().waitFor();
  return violationsNow(page);
}

async function violationsNow(page: Page): Promise<string[]> {
  const axe = new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).exclude('.monaco-editor');
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

for (const [id, colorScheme] of [
  [PRESTO, 'light'],
  [DATAFUSION, 'dark'],
] as const) {
  test(`${id} meets WCAG AA in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openBug(page, id);
    expect(await accessibilityViolations(page)).toEqual([]);
  });
}

test('a phone needs no sideways scrolling', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openBug(page, PRESTO);
  expect(await accessibilityViolations(page)).toEqual([]);
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(390);
});

for (const [width, colorScheme] of [
  [390, 'dark'],
  [1024, 'light'],
] as const) {
  test(`every tab fits ${width} px, and meets WCAG AA in the ${colorScheme} theme`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 768 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await openBug(page, PRESTO);
    for (const tab of await page
      .getByRole('navigation', { name: 'Sections' })
      .getByRole('button')
      .all()) {
      await tab.click();
      await page.getByRole('main').getByRole('button').first().waitFor();
      expect(await violationsNow(page)).toEqual([]);
      for (const part of [page.locator('html'), page.getByRole('main')]) {
        expect(await part.evaluate(({ scrollWidth }) => scrollWidth)).toBeLessThanOrEqual(width);
      }
    }
  });
}

test('F6 goes from panel to panel, and ? lists the keys', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('tree').last().waitFor();
  await editor(page, 'query').click();
  await page.keyboard.press('F6');
  const inData = page.getByRole('region', { name: 'Data panel' }).locator(':focus');
  await expect(inData).toBeVisible();
  const focusedNode = page.locator('[role=treeitem]:focus');
  await expect(async () => {
    await page.keyboard.press('F6');
    expect(await focusedNode.count()).toBe(1);
  }).toPass({ intervals: [0], timeout: 20_000 });
  await expect(async () => {
    await page.keyboard.press('F6');
    expect(await results(page).getByRole('tab').and(page.locator(':focus')).count()).toBe(1);
  }).toPass({ intervals: [0], timeout: 20_000 });
  await page.getByRole('treeitem').first().focus();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  expect(await violationsNow(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(focusedNode).toBeVisible();
});

test('the chosen theme reaches the editor and survives a reload', async ({ page }) => {
  await openBug(page, PRESTO);
  await editor(page, 'query').waitFor();
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  const dark = 'rgb(20, 23, 31)';
  await expect(page.locator('.monaco-editor').first()).toHaveCSS('background-color', dark);
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', dark);
});

test('Tab leaves the editor, and arrow keys resize a panel for good', async ({ page }) => {
  await openBug(page, PRESTO);
  await editor(page, 'query').click();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('combobox', { name: 'Dialect' })).toBeFocused();
  const handle = page.getByRole('separator', { name: 'Resize the data' });
  await handle.focus();
  await page.keyboard.press('ArrowDown');
  await expect(handle).toHaveAttribute('aria-valuenow', '32');
  await page.reload();
  await expect(handle).toHaveAttribute('aria-valuenow', '32');
});
