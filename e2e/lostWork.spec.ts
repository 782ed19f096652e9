import type { Locator, Page } from '@playwright/test';
import {
  editor,
  expect,
  expectVerdict,
  linkTo,
  openBug,
  openScenario,
  pasteInto,
  press,
  results,
  test,
  typeInto,
} from './support.ts';

const SETUP = `CREATE TABLE own (id integer PRIMARY KEY, a integer, b integer);
INSERT INTO own VALUES (1, 41, 41), (2, 4242, 4242), (3, 43, 43);`;
const SCRIPT = 'CREATE TABLE t (a int);\nINSERT INTO t VALUES (111);\n';
const PAIR = { tab: 'compare', otherQuery: 'SELECT count(b) FROM own WHERE a = a' } as const;
const EXERCISES = ['One', 'Two', 'Three'].map((task) => ({
  task,
  setup: 'CREATE TABLE t (x integer);',
  answer: 'SELECT x FROM t',
}));
const PRACTICE = linkTo(
  { setup: EXERCISES[0].setup, query: 'SELECT x FROM t' },
  { tab: 'lessons', practice: { set: { title: 'Week 1', exercises: EXERCISES }, at: 0 } },
);

const button = (page: Page, name: string): Locator =>
  page.getByRole('button', { name, exact: true });
const grid = (page: Page, name: string): Locator => page.getByRole('grid', { name, exact: true });
const tasks = (page: Page): Locator => page.getByRole('dialog').getByLabel('Task');
const stored = (page: Page): Promise<string> => page.evaluate(() => JSON.stringify(localStorage));

async function openOwnDraft(page: Page): Promise<void> {
  await openScenario(page, { setup: SETUP, query: 'SELECT 0' });
  await pasteInto(page, 'query', 'SELECT a AS mine FROM own');
  await expect(results(page)).toContainText('mine');
}

async function editFirstCell(page: Page, table: string, value: string): Promise<void> {
  await grid(page, table).locator('td').first().click();
  await page.keyboard.type(`${value}\n`);
  await expect(grid(page, table)).toContainText(value);
}

/** At a person's pace, so that the page has changed under the second click. */
async function doubleClick(target: Locator): Promise<void> {
  const { mouse } = target.page();
  await target.click();
  await target.page().waitForTimeout(400);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  await target.page().waitForTimeout(400);
}

test.describe('a paste', () => {
  test("that reads the user's tables is added to them", async ({ page }) => {
    await openOwnDraft(page);
    await pasteInto(page, 'query', `${SCRIPT}SELECT own.a + t.a FROM own, t;`);
    await expect(results(page)).toContainText('4353');
    await page.reload();
    await expect(results(page)).toContainText('4353');
  });

  test('that stands alone gets a draft of its own', async ({ page }) => {
    await openOwnDraft(page);
    await pasteInto(page, 'query', `${SCRIPT}SELECT a * 2 FROM t;`);
    await expect(results(page)).toContainText('222');
    await page.reload();
    await press(page, 'Drafts');
    await page.getByRole('button', { name: 'SELECT a AS mine FROM own' }).click();
    await expect(results(page)).toContainText('4242');
  });

  test('keeps edits of the grid when another query is picked', async ({ page }) => {
    await openScenario(page, { query: 'SELECT 0' });
    const queries = 'SELECT a FROM t;\nDELETE FROM t WHERE a < 0;\nSELECT a * 2 FROM t;';
    await pasteInto(page, 'query', `${SCRIPT}${queries}\nSELECT a * 3 FROM t;`);
    await editFirstCell(page, 't', '1001');
    const choice = page.getByRole('combobox', { name: 'Query to run' });
    await choice.selectOption({ index: 1 });
    await expect(results(page)).toContainText('2002');
    // This one has other data.
    await choice.selectOption({ index: 0 });
    await expect(results(page)).toContainText('111');
    expect(await stored(page)).toContain('1001');
    await choice.selectOption({ index: 2 });
    await expect(results(page)).toContainText('3003');
  });

  test('offers no Undo that would take later edits along', async ({ page }) => {
    await openScenario(page, { query: 'SELECT 0' });
    await pasteInto(page, 'query', `${SCRIPT}SELECT a FROM t;`);
    const notice = page.getByRole('alert').filter({ hasText: 'The paste was split' }).locator('..');
    await expect(notice.getByRole('button', { name: 'Undo' })).toBeVisible();
    await editFirstCell(page, 't', '1001');
    await expect(notice.getByRole('button', { name: 'Undo' })).toBeHidden();
  });
});

test("Undo reaches the user's own rows past a second find", async ({ page }) => {
  await openScenario(page, { setup: SETUP, query: 'SELECT count(a) FROM own' }, PAIR);
  await press(page, 'Load this data');
  await expectVerdict(page, 'different');
  await pasteInto(page, 'other', 'SELECT count(*) FROM own');
  await expectVerdict(page, 'same');
  await press(page, 'Load this data');
  await expectVerdict(page, 'different');
  await press(page, 'Undo');
  await expect(grid(page, 'own')).toContainText('4242');
});

test.describe('a double click', () => {
  test('loads a find, and does not undo it', async ({ page }) => {
    await openScenario(page, { setup: SETUP, query: 'SELECT count(a) FROM own' }, PAIR);
    await press(page, 'Load this data');
    await button(page, 'Undo').click({ trial: true });
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expectVerdict(page, 'different');
    await expect(button(page, 'Undo')).toBeVisible();
  });

  test('deletes one row', async ({ page }) => {
    await openScenario(page, { setup: SETUP, query: 'SELECT 1' });
    const row = grid(page, 'own').locator('tbody tr').first();
    await row.hover();
    await doubleClick(row.getByTitle('Delete the row'));
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await expect(grid(page, 'own').locator('tbody tr')).toHaveCount(2);
  });

  test('removes one exercise', async ({ page }) => {
    await page.goto(PRACTICE);
    await press(page, 'Edit a copy of this set');
    await doubleClick(button(page, 'Remove').first());
    await expect(tasks(page)).toHaveCount(2);
  });

  test('on an arrow still takes two steps', async ({ page }) => {
    const rows = 'SELECT n FROM generate_series(1, 200) AS g (n)';
    await openScenario(page, { setup: `CREATE TABLE t AS ${rows};`, query: 'SELECT 1' });
    await button(page, 'Next rows of t').click();
    await expect(page.getByText('51–100 of 200')).toBeVisible();
    await button(page, 'Next rows of t').hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expect(page.getByText('101–150 of 200')).toBeVisible();
  });
});

test('removed exercises come back in their places', async ({ page }) => {
  await page.goto(PRACTICE);
  await press(page, 'Edit a copy of this set');
  await button(page, 'Remove').nth(1).click();
  await button(page, 'Remove').first().click();
  await press(page, 'Undo');
  await press(page, 'Undo');
  await expect(tasks(page)).toHaveText(['One', 'Two', 'Three']);
});

test('a removed plan comes back', async ({ page }) => {
  await page.goto(linkTo({}, { tab: 'plan', pasted: { texts: ['first', 'second'] } }));
  await press(page, 'Remove');
  await press(page, 'Undo');
  await expect(page.getByLabel('Second plan')).toHaveValue('second');
});

test('looking around in a second tab makes no draft', async ({ page, context }) => {
  await openOwnDraft(page);
  const second = await context.newPage();
  await second.goto('./');
  await expect(results(second)).toContainText('mine');
  await pasteInto(page, 'query', 'SELECT 1 AS newer');
  await expect(results(page)).toContainText('newer');
  for (const name of ['Hide results', 'Bugs', 'Optimize']) await press(second, name);
  expect(await stored(second)).not.toContain('mine');
});

test('a draft opens at its work, and a reload stays in the section', async ({ page }) => {
  await openOwnDraft(page);
  await press(page, 'Bugs');
  await page.reload();
  await expect(button(page, 'Bugs')).toHaveAttribute('aria-current', 'page');
  await press(page, 'Drafts');
  await page.getByRole('button', { name: 'SELECT a AS mine FROM own' }).click();
  await expect(results(page)).toContainText('mine');
});

test('Back leads from an edit to the link as it was shared', async ({ page }) => {
  await openOwnDraft(page);
  await page.goBack();
  await expect(editor(page, 'query')).toHaveText('SELECT 0');
});

test("the undo key does not bring a lesson's example over the answer", async ({ page }) => {
  await page.goto('./#lesson=not-in');
  await press(page, '4 Exercise');
  await typeInto(page, 'query', 'SELECT 4711');
  await press(page, '3 Change');
  await expect(editor(page, 'query')).toContainText('customers');
  await press(page, '4 Exercise');
  await editor(page, 'query').click();
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.type('0');
  await expect.poll(() => stored(page)).toContain('SELECT 47110');
});

test('"Edit a copy" goes on with the copy', async ({ page }) => {
  await page.goto(PRACTICE);
  for (const [was, task] of [
    ['One', 'Uno'],
    ['Uno', 'Eins'],
  ]) {
    await press(page, 'Edit a copy of this set');
    await expect(tasks(page).first()).toHaveValue(was);
    await tasks(page).first().fill(task);
    await press(page, 'Close');
  }
  await press(page, 'Lessons');
  await expect(page.getByRole('button', { name: /^Edit “Week 1/ })).toHaveText([/\(copy\)/]);
});

test.describe('a window that gets narrow', () => {
  const NARROW = { width: 800, height: 900 };

  test('keeps the grade', async ({ page }) => {
    await page.goto(PRACTICE);
    await press(page, 'Check my answer');
    const grade = page.getByRole('status', { name: 'Grade' });
    await expect(grade).toContainText('Passed.');
    await page.setViewportSize(NARROW);
    await expect(page.locator('[class*=stacked]').first()).toBeVisible();
    await expect(grade).toContainText('Passed.');
  });

  test('keeps what can be undone, and a table that waits for its import', async ({ page }) => {
    await openOwnDraft(page);
    await editFirstCell(page, 'own', '1001');
    await page.getByRole('tab', { name: 'Import' }).click();
    await page.getByLabel('Table to import').fill('x,y');
    await page.setViewportSize(NARROW);
    await expect(page.getByRole('separator')).toHaveCount(0);
    await expect(page.getByLabel('Table to import')).toHaveValue('x,y');
    await page.getByRole('tab', { name: 'Tables' }).click();
    await press(page, 'Undo');
    await expect(grid(page, 'own')).not.toContainText('1001');
    await editor(page, 'query').click();
    await page.keyboard.press('ControlOrMeta+z');
    await expect(editor(page, 'query')).toHaveText('SELECT 0');
  });
});

test.describe('the page does not claim', () => {
  test('that storage is full in an embed', async ({ page }) => {
    await page.goto(PRACTICE.replace('#', '?embed#'));
    await press(page, 'Check my answer');
    await expect(button(page, 'Exercise 1, done')).toBeVisible();
    await expect(page.getByText('storage is full')).toBeHidden();
  });

  test('to have data to load where no table is read', async ({ page }) => {
    await openScenario(page, { query: 'SELECT 1' }, { tab: 'compare', otherQuery: 'SELECT 2' });
    await expectVerdict(page, 'different');
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await expect(page.getByRole('button', { name: /Load this data|smallest data/ })).toHaveCount(0);
  });

  test('to replay the bug while it replays a suggestion', async ({ page }) => {
    await openBug(page, 'semi-join-as-left-join');
    for (const name of ['Usage', 'Sound', 'Bug']) {
      await page.getByRole('radio', { name, exact: true }).check();
    }
    await expect(page.getByRole('radio', { name: 'None' })).toBeChecked();
    await expectVerdict(page, 'different');
  });
});
