import {
  copyLink,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  pasteInto,
  press,
  PRESTO,
  test,
  verdict,
} from './support.ts';

const setup = `CREATE TABLE l (k INT); CREATE TABLE r (k INT, v INT);
INSERT INTO l VALUES (1), (2), (3); INSERT INTO r VALUES (1, 10), (2, 20);`;
const query = 'SELECT l.k FROM l LEFT JOIN r ON r.k = l.k WHERE r.v IS DISTINCT FROM 10';
const SENTENCE = 'Your engine behaves as if it turned this left join into an inner join.';

test('a report’s wrong rows lead to the guilty step, and a link keeps them', async ({ page }) => {
  await openBug(page, PRESTO);
  await pasteInto(page, 'query', `${setup}\nshop=# ${query};\n k \n---\n 2\n(1 row)\n`);
  await press(page, 'Which rewrite gave it?');
  const hypothesis = page.getByRole('listitem').filter({ hasText: SENTENCE });
  await hypothesis.getByRole('button', { name: 'Switch on' }).first().click();
  await expectVerdict(page, 'different');
  await expect(verdict(page)).toContainText('can be TRUE for a padded row');

  const link = await copyLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.getByText('Your engine’s answer agrees with the optimized plan')).toBeVisible();
});

test('rows are marked by hand, and a draft keeps them', async ({ page }) => {
  await openScenario(page, { setup, query: `${query} ORDER BY 1` });
  await press(page, 'Got other rows?');
  const found = page.getByRole('region', { name: 'Hypotheses' });
  await press(page, 'Drop row 2');
  await expect(found).toContainText(SENTENCE);
  await press(page, 'Add a row');
  await expect(found).toContainText('No rewrite that nullscope knows');
  await page.getByRole('textbox', { name: 'k in row 2' }).fill('3');
  await expect(found).toContainText('These rows are right.');

  await page.getByText('Or paste what it printed').click();
  await page.getByRole('textbox', { name: 'as your engine printed' }).fill(' k \n---\n 2\n(1 row)');
  await expect(found).toContainText(SENTENCE);
  await page.reload();
  await expect(page.getByText('it has 1 row, and nullscope’s has 2')).toBeVisible();
});
