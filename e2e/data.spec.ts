import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { editor, expect, expectVerdict, openBug, openScenario, test } from './support.ts';

const SETUP = `CREATE TABLE t (id integer PRIMARY KEY, name text);
INSERT INTO t VALUES
  (1, 'Ada'), -- the first
  (2, 'Bo');
`;

const panel = (page: Page): Locator => page.getByRole('region', { name: 'Data panel' });
const grid = (page: Page, name = 't'): Locator => page.getByRole('grid', { name, exact: true });
const cells = (page: Page, name = 't'): Locator => grid(page, name).locator('td');
const nullIn = (cell: Locator): Locator => cell.getByRole('img', { name: 'SQL NULL' });

async function open(page: Page, setup = SETUP): Promise<void> {
  await openScenario(page, { setup, query: 'SELECT * FROM t' });
}

async function openTab(page: Page, name: string): Promise<void> {
  await panel(page).getByRole('tab', { name }).click();
}

test('taking the NULL out of the data hides the bug, and one key brings it back', async ({
  page,
}) => {
  await openBug(page, 'semi-join-as-left-join');
  await expectVerdict(page, 'different');
  await nullIn(panel(page).locator('td')).first().click();
  await page.keyboard.type('99\n');
  await expectVerdict(page, 'same');
  await panel(page).locator('td', { hasText: '99' }).focus();
  await page.keyboard.press('Delete');
  await expectVerdict(page, 'different');
});

test('the keyboard edits, adds and deletes rows, and the SQL follows', async ({ page }) => {
  await open(page);
  await cells(page).nth(0).click();
  await page.keyboard.type('7');
  await page.keyboard.press('Tab');
  await page.keyboard.type("O'Hara\n");
  await page.keyboard.press('Shift+Delete');
  await expect(cells(page)).toHaveText(['7', "O'Hara"]);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(cells(page)).toHaveText(['7', "O'Hara", '8', 'NULL']);
  await expect(cells(page).nth(2)).toBeFocused();
  await openTab(page, 'SQL');
  await expect(editor(page, 'setup')).toContainText("(7, 'O''Hara')");
  await expect(editor(page, 'setup')).toContainText('-- the first');
});

test('NULL, empty text and the word NULL are three things', async ({ page }) => {
  await open(page);
  const cell = cells(page).nth(3);
  await cell.hover();
  await cell.getByTitle('Make NULL').click();
  await expect(nullIn(cell)).toBeVisible();
  await page.keyboard.type('\n\n');
  await expect(cell).toHaveText('empty');
  await page.keyboard.type('NULL\n');
  await expect(cell).toHaveText('NULL');
  await expect(nullIn(cell)).toHaveCount(0);
});

test('one click makes a column NOT NULL, and Undo takes it back', async ({ page }) => {
  await open(page);
  const name = grid(page).getByRole('columnheader').nth(1);
  await name.click();
  await expect(name).toHaveAccessibleName('name, text, never NULL');
  await cells(page).nth(1).press('Delete');
  await expect(panel(page).getByRole('alert')).toContainText('Not changed.');
  await expect(cells(page).nth(1)).toHaveText('Ada');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(name).toHaveAccessibleName('name, text, may be NULL');
  await panel(page).getByRole('button', { name: 'Redo' }).click();
  await expect(name).toHaveAccessibleName('name, text, never NULL');
});

test('a refused value stays in the editor', async ({ page }) => {
  await open(page);
  await cells(page).nth(0).click();
  await page.keyboard.type('12x\n');
  await expect(panel(page).getByRole('alert')).toContainText('integer');
  await expect(page.getByRole('textbox', { name: 'id in row 1' })).toHaveValue('12x');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expect(cells(page).nth(0)).toHaveText('12');
  await expect(panel(page).getByRole('alert')).toHaveCount(0);
});

test('a big table comes in pages', async ({ page }) => {
  await open(page, 'CREATE TABLE t AS SELECT n FROM generate_series(1, 20000) AS s (n);');
  await expect(cells(page)).toHaveCount(50);
  await cells(page).first().press('ControlOrMeta+End');
  await expect(grid(page).locator('td:focus')).toHaveText('20000');
  await page.getByRole('textbox', { name: 'Go to a row of t' }).fill('1234');
  await page.keyboard.press('Enter');
  await expect(grid(page).locator('td:focus')).toHaveText('1234');
  await page.keyboard.press('Delete');
  await expect(nullIn(grid(page).locator('td:focus'))).toBeVisible();
});

test('a first table is made without SQL', async ({ page }) => {
  await open(page, '');
  await openTab(page, 'Tables');
  await page.getByRole('button', { name: 'Add a table' }).click();
  await page.getByRole('button', { name: 'Create table' }).click();
  await page.getByRole('button', { name: 'Add a row to t' }).click();
  await expect(nullIn(cells(page))).toHaveCount(2);
  await expectVerdict(page, 'same');
});

test('an import asks what the text leaves open', async ({ page }) => {
  await open(page);
  await openTab(page, 'Import');
  await page.getByLabel('Table to import').fill('n;day;note\n1,5;01/02/2024;\n2;03/04/2024;x\n');
  await page.getByRole('button', { name: 'Preview' }).click();
  await expect(page.getByLabel('Type of day')).toHaveValue('date');
  await page.getByRole('combobox', { name: 'Dates' }).selectOption('month first');
  await page.getByRole('combobox', { name: 'Blank text cells' }).selectOption('empty text');
  await page.getByLabel('Type of n', { exact: true }).selectOption('integer');
  await expect(panel(page).getByRole('alert')).toContainText('Line 2 has “1,5” in column “n”');
  await page.getByLabel('Type of n', { exact: true }).selectOption('numeric');
  await page.getByRole('button', { name: 'Import 2 rows' }).click();
  await expect(cells(page, 'imported')).toHaveText([
    '1.5',
    '2024-01-02',
    'empty',
    '2',
    '2024-03-04',
    'x',
  ]);
});

test('a file is chosen or dropped', async ({ page }) => {
  await open(page);
  await openTab(page, 'Import');
  const buffer = Buffer.from('name\r\nZo\xEB\r\n', 'latin1');
  await panel(page)
    .locator('input[type=file]')
    .setInputFiles({ name: 'My People.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Import 1 row' }).click();
  await expect(cells(page, 'my_people')).toHaveText(['Zoë']);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['a\tb\n1\t2\n'], 't.tsv'));
    return transfer;
  });
  await grid(page).dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Import 1 row' }).click();
  await expect(panel(page).getByRole('alert')).toContainText('There is already a table "t".');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the panel is accessible in the ${colorScheme} theme`, async ({ page }) => {
    const violations = async (): Promise<unknown[]> =>
      (await new AxeBuilder({ page }).include('[aria-label="Data panel"]').analyze()).violations;
    await page.emulateMedia({ colorScheme });
    await open(page);
    await cells(page).nth(1).press('Delete');
    await expect(nullIn(cells(page))).toBeVisible();
    expect(await violations()).toEqual([]);
    await openTab(page, 'Import');
    await page.evaluate(() => navigator.clipboard.writeText('a,b\n1,\n2,x\n'));
    await page.getByLabel('Table to import').press('ControlOrMeta+v');
    await expect(page.getByRole('list', { name: 'To check' })).toBeVisible();
    expect(await violations()).toEqual([]);
  });
}
