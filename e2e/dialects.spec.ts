import {
  copyLink,
  editor,
  expect,
  expectVerdict,
  linkTo,
  openScenario,
  pasteInto,
  press,
  results,
  test,
  typeInto,
} from './support.ts';

const setup = 'CREATE TABLE t (n int); INSERT INTO t VALUES (7), (NULL);';
const query = 'SELECT n / 2 AS half FROM t';
const DIALECT = { name: 'Dialect', exact: true };

const SESSION = `MariaDB [shop]> CREATE TABLE t (n int);
MariaDB [shop]> INSERT INTO t VALUES (7);
MariaDB [shop]> SELECT n / 2 FROM t;
+--------+
| n / 2  |
+--------+
| 3.5000 |
+--------+
1 row in set (0.00 sec)
`;

test('the chosen dialect gives its answers, and is kept in drafts and links', async ({ page }) => {
  await openScenario(page, { setup, query });
  const choice = page.getByRole('combobox', DIALECT);
  await expect(choice).toHaveValue('');
  await choice.selectOption('MySQL');
  await expect(results(page)).toContainText('3.5000');

  await typeInto(page, 'query', 'SELECT n / 4 FROM t');
  await expect(results(page)).toContainText('1.7500');
  await page.reload();
  await expect(results(page)).toContainText('1.7500');

  const link = await copyLink(page);
  await choice.selectOption('No dialect');
  await expect(results(page)).not.toContainText('1.7500');
  await page.goto(link);
  await expect(choice).toHaveValue('mysql');
});

test('a comparison follows the dialect', async ({ page }) => {
  await openScenario(
    page,
    { setup, query },
    { tab: 'compare', otherQuery: 'SELECT n * 0.5 FROM t' },
  );
  await expectVerdict(page, 'different');
  await page.getByRole('combobox', DIALECT).selectOption('DuckDB');
  await expectVerdict(page, 'same');
});

test('an exercise is graded in the dialect of its set', async ({ page }) => {
  const options = { dialect: 'duckdb' } as const;
  const set = {
    title: 'Halves',
    ...options,
    exercises: [{ task: 'Halve n.', setup, answer: 'SELECT n * 0.5 FROM t' }],
  };
  await page.goto(linkTo({ setup, query, options }, { tab: 'lessons', practice: { set, at: 0 } }));
  await expect(page.getByText('They are in DuckDB.')).toBeVisible();
  await press(page, 'Check my answer');
  await expect(page.getByRole('status', { name: 'Grade' })).toContainText('Passed');
});

test('a paste sets the dialect, which can be undone, and its print is judged', async ({ page }) => {
  await openScenario(page, { setup, query });
  await pasteInto(page, 'query', SESSION);
  const choice = page.getByRole('combobox', DIALECT);
  await expect(choice).toHaveValue('mysql');
  await expect(page.getByText('MariaDB follows MySQL')).toBeVisible();
  await expect(page.getByText('The result printed in the paste agrees')).toBeVisible();

  await press(page, 'Back to no dialect');
  await expect(choice).toHaveValue('');
  await expect(page.getByText('The result printed in the paste differs')).toBeVisible();

  await press(page, 'Undo');
  await press(page, 'Split into setup and query');
  await expect(choice).toHaveValue('mysql');
  await press(page, 'Undo');
  await expect(choice).toHaveValue('');
});

test('"Is this portable?" points at the expression, and downloads no engine unasked', async ({
  page,
}) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await openScenario(page, { setup, query });
  await editor(page, 'query').waitFor();
  await press(page, 'Is this portable?');
  const dialog = page.getByRole('dialog', { name: 'Is this portable?' });
  await expect(dialog).toContainText('another result in MySQL and DuckDB');
  await expect(dialog).toContainText('n / 2 gives 3 in PostgreSQL, but gives 3.5 in DuckDB.');
  await expect(dialog.getByRole('region', { name: 'MySQL' })).toContainText('3.5000');
  expect(fetched.filter((url) => url.includes('wasm'))).toEqual([]);

  await dialog.getByRole('button', { name: /^Run on SQLite/ }).click();
  await expect(dialog).toContainText('SQLite agrees with nullscope.', { timeout: 60_000 });
  await dialog.getByRole('button', { name: 'Show line 1' }).first().click();
  await expect(dialog).toBeHidden();
  await expect(page.locator('[data-editor=query] :focus')).toHaveCount(1);
});
