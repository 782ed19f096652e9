import {
  editor,
  expect,
  openBug,
  openSetupEditor,
  pasteInto,
  PRESTO,
  results,
  test,
} from './support.ts';

const SCRIPT = `mysql> CREATE TABLE t (a INT) ENGINE=InnoDB;
Query OK, 0 rows affected (0.01 sec)
mysql> INSERT INTO t VALUES (111);
mysql> SELECT a * 2 FROM t;
mysql> SELECT a * 3 FROM t;
`;

test.beforeEach(({ page }) => openBug(page, PRESTO));

for (const source of ['query', 'setup'] as const) {
  test(`a script pasted as the ${source} is split, and Undo brings it back`, async ({ page }) => {
    if (source === 'setup') await openSetupEditor(page);
    await pasteInto(page, source, SCRIPT);
    await expect(results(page)).toContainText('333');
    await expect(page.getByRole('list', { name: 'Notes' })).toContainText('prompts');
    await expect(page.getByRole('list', { name: 'Notes' })).toContainText('ENGINE');

    await page.getByRole('combobox', { name: 'Query to run' }).selectOption({ index: 0 });
    await expect(results(page)).toContainText('222');

    await page.getByRole('button', { name: 'Undo', exact: true }).click();
    await expect(editor(page, source)).toContainText('mysql>');
    await page.getByRole('button', { name: 'Split into setup and query' }).click();
    await expect(results(page)).toContainText('333');
  });
}

test('the undo key restores both editors', async ({ page }) => {
  await pasteInto(page, 'query', SCRIPT);
  await expect(results(page)).toContainText('333');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor(page, 'query')).toContainText('mysql>');
  await openSetupEditor(page);
  await expect(editor(page, 'setup')).toContainText('customers');
});

test('a lone query keeps the tables, and is left as it was pasted', async ({ page }) => {
  await pasteInto(page, 'query', 'SELECT count(*) + 700 FROM customers;\n');
  await expect(results(page)).toContainText('703');
  await expect(page.getByText('The paste was split')).toBeHidden();
});

test('a script too large for the editor and for storage still runs', async ({ page }) => {
  const insert = `INSERT INTO t VALUES ('${'x'.repeat(1000)}');\n`;
  const script = `CREATE TABLE t (a TEXT);\n${insert.repeat(6543)}SELECT count(*) FROM t;`;
  await pasteInto(page, 'query', script);
  await expect(results(page)).toContainText('6543');
  await expect(page.getByText('This draft is not saved')).toBeVisible();
  await page.getByRole('tab', { name: 'SQL', exact: true }).click();
  await expect(page.getByText('too many to edit here')).toBeVisible();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByText('the limit for a link')).toBeVisible();
});
