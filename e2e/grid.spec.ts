import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { copyLink, expect, expectVerdict, openScenario, test, verdict } from './support.ts';

const SETUP = `CREATE TABLE t (id integer, name text, born date);
INSERT INTO t VALUES (1, 'NULL', NULL), (2, NULL, NULL), (3, 'Cy', NULL);
CREATE TABLE u (n integer);
INSERT INTO u VALUES (7);
`;

const grid = (page: Page, name = 't'): Locator => page.getByRole('grid', { name, exact: true });
const cells = (page: Page, name = 't'): Locator => grid(page, name).locator('td');
const heading = (page: Page, at: number): Locator => grid(page).getByRole('columnheader').nth(at);
const nullIn = (cell: Locator): Locator => cell.getByRole('img', { name: 'SQL NULL' });
const refusal = (page: Page): Locator =>
  page.getByRole('region', { name: 'Data panel' }).getByRole('alert');
const button = (page: Page, name: string): Locator =>
  page.getByRole('button', { name, exact: true });

async function enter(cell: Locator, text: string): Promise<void> {
  await cell.click({ position: { x: 12, y: 12 } });
  await cell.page().keyboard.type(`${text}\n`);
}

async function preview(page: Page, text: string): Promise<void> {
  await page.getByRole('tab', { name: 'Import' }).click();
  await page.getByLabel('Table to import').fill(text);
  await button(page, 'Preview').click();
}

test.beforeEach(({ page }) => openScenario(page, { setup: SETUP, query: 'SELECT * FROM t' }));

test('what is typed is read as its column was imported, also after a link', async ({ page }) => {
  await preview(page, 'day;price\n31.01.2024;12,50\n');
  await button(page, 'Import 1 row').click();
  const imported = cells(page, 'imported');
  await enter(imported.nth(0), '01.02.2024');
  await expect(imported.nth(0)).toHaveText('2024-02-01');

  const link = await copyLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await enter(imported.nth(0), '03.04.2024');
  await enter(imported.nth(1), '3,50');
  await expect(imported).toHaveText(['2024-04-03', '3.50']);
});

test('a date that could be two days is not guessed', async ({ page }) => {
  await enter(cells(page).nth(2), '01.02.2024');
  await expect(refusal(page)).toContainText('may be 2024-02-01 or 2024-01-02');
  await expect(page.getByRole('textbox', { name: 'born in row 1' })).toHaveValue('01.02.2024');
});

test('a copied NULL pastes as NULL, and the word as the word', async ({ page }) => {
  const [word, empty, name] = [1, 4, 7].map((at) => cells(page).nth(at));
  await empty.press('ControlOrMeta+c');
  await name.press('ControlOrMeta+v');
  await expect(nullIn(name)).toBeVisible();
  await word.press('ControlOrMeta+c');
  await empty.press('ControlOrMeta+v');
  await expect(nullIn(empty)).toHaveCount(0);
  await expect(empty).toHaveText('NULL');

  await name.press('ControlOrMeta+c');
  await word.press('Enter');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(nullIn(word)).toBeVisible();
});

test('NOT NULL over a NULL names the row', async ({ page }) => {
  await heading(page, 1).click();
  await expect(refusal(page)).toContainText('Row 2 holds a NULL in "name"');
});

test('a column is added and its type is changed, unless a value would be lost', async ({
  page,
}) => {
  await button(page, 'Change the table t').click();
  const form = page.getByRole('dialog', { name: 'Table t' });
  await form.getByLabel('Name of the new column').fill('score');
  await button(page, 'Add column').click();
  await expect(heading(page, 3)).toHaveAccessibleName('score, text, may be NULL');

  await form.getByLabel('Type of id').selectOption('numeric');
  await button(page, 'Change id to numeric').click();
  await expect(heading(page, 0)).toHaveAccessibleName('id, numeric, may be NULL');
  await form.getByLabel('Type of name').selectOption('integer');
  await button(page, 'Change name to integer').click();
  await expect(form.getByRole('alert')).toContainText('Row 1 holds “NULL”');
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual(
    [],
  );

  await page.keyboard.press('Escape');
  await button(page, 'Undo').click();
  await expect(heading(page, 0)).toHaveAccessibleName('id, integer, may be NULL');
  await button(page, 'Undo').click();
  await expect(heading(page, 3)).toHaveCount(0);
});

test('a table is dropped, and Ctrl+Z brings it back', async ({ page }) => {
  await button(page, 'Change the table u').click();
  await button(page, 'Drop table').click();
  await expect(grid(page, 'u')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cells(page, 'u')).toHaveText(['7']);
});

test('an import asks whether a first row of text is the names', async ({ page }) => {
  await preview(page, 'Al,Paris\nBo,Rome\n');
  const doubts = page.getByRole('list', { name: 'To check' });
  await expect(doubts).toContainText('Line 1 may hold column names or the first row of data.');
  await doubts.getByRole('combobox', { name: 'Column names' }).selectOption('none');
  await button(page, 'Import 2 rows').click();
  await expect(cells(page, 'imported')).toHaveText(['Al', 'Paris', 'Bo', 'Rome']);
});

test('the lead counts only the rows that could have reached the result', async ({ page }) => {
  const setup = `${SETUP}INSERT INTO t VALUES (NULL, 'Di', NULL), (NULL, 'Ed', NULL);`;
  await page.goto('about:blank');
  await openScenario(page, { setup, query: "SELECT * FROM t JOIN u ON id = n WHERE name = 'Di'" });
  await expectVerdict(page, 'same');
  await expect(verdict(page)).toContainText('0 rows. 1 was dropped as UNKNOWN');
});
