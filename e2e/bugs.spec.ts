import {
  DATAFUSION,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  test,
  verdict,
} from './support.ts';

test('a first visit catches the Presto bug, at the guilty step', async ({ page }) => {
  await page.goto('./');
  await expectVerdict(page, 'different');
  await expect(verdict(page)).toContainText('Deliberately replaying a model of Presto #27643');
  await expect(page.getByRole('tree')).toHaveCount(2);
  await expect(page.getByRole('tree').first()).toContainText('SemiJoin');
  await expect(page.getByRole('tree').first()).not.toContainText('LeftJoin');
  await expect(page.getByRole('tree').last()).toContainText('LeftJoin');
});

for (const id of [
  PRESTO,
  `${PRESTO}-usage-guard`,
  `${PRESTO}-not-null-guard`,
  DATAFUSION,
  'recursive-cte-rejects-nullable-term',
]) {
  test(`${id} goes wrong, and Fixed mends it`, async ({ page }) => {
    await openBug(page, id);
    await expectVerdict(page, 'different');
    await page.getByRole('radio', { name: 'Fixed' }).check();
    await expectVerdict(page, 'same');
    await page.reload();
    await expectVerdict(page, 'same');
    await page.getByRole('radio', { name: 'Bug', exact: true }).check();
    await expectVerdict(page, 'different');
  });
}

test('the four guards are one choice over the same query', async ({ page }) => {
  await openBug(page, `${PRESTO}-usage-guard`);
  const guards = page.getByRole('radiogroup', { name: /Guard on/ });
  for (const [guard, expected, replayed] of [
    ['Sound', 'same', 'our own sound optimizer'],
    ['None', 'different', 'replaying a model of Presto'],
    ['NOT NULL', 'same', 'replaying a model of a suggestion'],
    ['Usage', 'different', 'replaying a model of a suggestion'],
  ] as const) {
    await guards.getByRole('radio', { name: guard }).check();
    await expectVerdict(page, expected);
    await expect(verdict(page)).toContainText(replayed);
    await expect(editor(page, 'query')).toContainText('COALESCE');
  }
});

test('the recursion mode changes what may be NULL', async ({ page }) => {
  const query =
    'WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c LIMIT 3';
  await openScenario(page, { query });
  const root = page.getByRole('tree').first().getByRole('treeitem').first();
  await expect(root).toContainText('n?');
  await page.getByRole('radio', { name: 'Fixpoint' }).check();
  await expect(root.locator('[data-field]')).toHaveText('n');
});

test('New query starts clean, with no bug on', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'New query' }).click();
  await expect(page.getByRole('textbox', { name: 'Query' })).toBeFocused();
  await expect(page.getByText('Write a query to see its plan')).toBeVisible();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(0);
  await page.keyboard.type('SELECT 1');
  await expectVerdict(page, 'same');
  await expect(page.getByRole('radio', { name: 'Fixed' })).toBeHidden();
});
