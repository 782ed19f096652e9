/** What the browser tests share. Import `test` and `expect` from here. */
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { Scenario } from '../engine/database/report.ts';
import { encodeLink } from '../engine/workbench/links/link.ts';
import type { View } from '../engine/workbench/links/linkSchema.ts';

export { expect };

export const PRESTO = 'semi-join-as-left-join';
export const DATAFUSION = 'recursive-cte-trusts-anchor';

/** Fails any test during which the page throws, or breaks its Content-Security-Policy. */
export const test = base.extend({
  page: async ({ page }, run) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/.test(message.text())) errors.push(message.text());
    });
    await run(page);
    expect(errors).toEqual([]);
  },
});

export function verdict(page: Page): Locator {
  return page.locator('[role=status][data-verdict]');
}

export async function expectVerdict(
  page: Page,
  expected: 'same' | 'different' | 'inconclusive' | 'error',
): Promise<void> {
  await expect(verdict(page)).toHaveAttribute('data-verdict', expected);
}

export async function expectAccessible(page: Page): Promise<void> {
  const axe = new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).exclude('.monaco-editor');
  expect((await axe.analyze()).violations.map(({ id }) => id)).toEqual([]);
}

export async function openBug(page: Page, id: string): Promise<void> {
  await page.goto(`./#bug=${id}`);
  await verdict(page).waitFor();
}

export function linkTo(scenario: Partial<Scenario>, view?: View): string {
  return `./${encodeLink({ scenario: { setup: '', query: '', options: {}, ...scenario }, view })}`;
}

export async function openScenario(
  page: Page,
  scenario: Partial<Scenario>,
  view?: View,
): Promise<void> {
  await page.goto(linkTo(scenario, view));
  await verdict(page).waitFor();
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

type EditorName = 'query' | 'setup' | 'other' | 'rule';

/** The lines that Monaco shows. The setup's editor is on the Data panel's SQL tab. */
export function editor(page: Page, source: EditorName): Locator {
  return page.locator(`[data-editor=${source}] .monaco-editor .view-lines`);
}

export async function openSetupEditor(page: Page): Promise<void> {
  await page.getByRole('tab', { name: 'SQL', exact: true }).click();
  await editor(page, 'setup').waitFor();
}

/** Types over the whole of an editor's text. */
export async function typeInto(page: Page, source: EditorName, text: string): Promise<void> {
  await editor(page, source).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

export function results(page: Page): Locator {
  return page.getByRole('region', { name: 'Results panel' });
}

/** Pastes over the whole of an editor's text, through the real clipboard. */
export async function pasteInto(page: Page, source: EditorName, text: string): Promise<void> {
  await page.evaluate((value) => navigator.clipboard.writeText(value), text);
  await editor(page, source).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
}

export async function copyLink(page: Page): Promise<string> {
  const readClipboard = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect.poll(readClipboard).toContain('#v1.');
  return readClipboard();
}
