import {
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

const setup = 'CREATE TABLE pets (id INT, "Pet Name" TEXT); INSERT INTO pets VALUES (1, \'Rex\');';

test('a text area serves until Monaco takes over its text, caret and focus', async ({ page }) => {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/MonacoSurface-*.js', (route) => held.then(() => route.continue()));
  await openBug(page, PRESTO);
  await page.getByRole('textbox', { name: 'Query' }).fill('SELECT 17 AS n');
  for (const _ of '7 AS n') await page.keyboard.press('ArrowLeft');
  await expect(results(page)).toContainText('17');

  release();
  await editor(page, 'query').waitFor();
  await page.keyboard.type('23');
  await expect(results(page)).toContainText('1237');
});

test('an error is marked in place, and the earlier results are put out of reach', async ({
  page,
}) => {
  await openScenario(page, { setup, query: 'SELECT id FROM pets' });
  await typeInto(page, 'query', 'SELECT id FROM petz ');
  await expectVerdict(page, 'error');
  await expect(verdict(page)).toContainText('line 1 of the query, at petz');
  await expect(page.locator('[data-editor=query] .squiggly-error')).toBeVisible();
  await expect(results(page)).toBeHidden();
});

test('Go to error puts the caret at an error in the setup', async ({ page }) => {
  await openScenario(page, {
    setup: 'CREATE TABLE t (a INT);\r\nINSERT INTO x VALUES (42);',
    query: 'SELECT a FROM t',
  });
  await editor(page, 'setup').waitFor();
  await page.getByRole('button', { name: 'Go to error' }).click();
  await expect(page.getByRole('textbox', { name: 'Setup SQL' })).toBeFocused();
  await page.keyboard.press('Delete');
  await page.keyboard.type('t');
  await expect(results(page)).toContainText('42');
});

test('selecting a node highlights its SQL', async ({ page }) => {
  await openBug(page, PRESTO);
  await editor(page, 'query').waitFor();
  const highlight = page.locator('[data-editor=query] [class*=highlight_]');
  await expect(highlight).toHaveCount(0);
  await page.getByRole('tree').first().getByText('Scan orders').click();
  await expect(highlight).toHaveCount(1);
});

test('names are completed, in quotes where they need them', async ({ page }) => {
  await openScenario(page, { setup, query: 'SELECT 1' });
  await typeInto(page, 'query', 'SELECT 1 FROM pe');
  await page.locator('.suggest-widget').getByText('pets').waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.type(' p ORDER BY p.N');
  await page.locator('.suggest-widget').getByText('Pet Name').waitFor();
  await page.keyboard.press('Tab');
  await expect(editor(page, 'query')).toHaveText(/pets\sp\sORDER\sBY\sp\."Pet\s*Name"/);
  await expectVerdict(page, 'same');
});

test('Format lays the query out, and can be undone', async ({ page }) => {
  await openScenario(page, { setup, query: 'select id from pets' });
  const lines = editor(page, 'query').locator('.view-line');
  await expect(lines).toHaveCount(1);
  await page.getByRole('button', { name: 'Format' }).click();
  await expect(lines).toHaveCount(4);
  await editor(page, 'query').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(lines).toHaveCount(1);
});

test('a query with an unknown function still shows its plan', async ({ page }) => {
  await openScenario(page, { setup, query: 'SELECT frobnicate(id) FROM pets' });
  await expectVerdict(page, 'inconclusive');
  await expect(page.getByRole('tree').first()).toContainText('frobnicate');
});
