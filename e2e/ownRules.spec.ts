import {
  copyLink,
  expect,
  expectVerdict,
  openScenario,
  pasteInto,
  press,
  test,
  verdict,
} from './support.ts';

test('the Presto story needs no download until the guard is to be proved', async ({ page }) => {
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await openScenario(page, {}, { tab: 'rules' });
  await page.getByRole('button', { name: /^Suggestion 2/ }).click();
  await expect(page.getByRole('region', { name: 'Counterexample' })).toContainText(
    'fallback as TRUE',
  );
  await page.getByRole('button', { name: /^Suggestion 1/ }).click();
  await expect(verdict(page)).toContainText('It also needs at least l.k never null.');
  await expect(page.getByRole('tree')).toHaveCount(2);

  await press(page, 'Open in Compare');
  await expect(verdict(page)).toContainText('The queries differ');
  await press(page, 'Rules');
  await press(page, 'Add l.k never null');
  await expectVerdict(page, 'inconclusive');
  await expect(page.getByRole('button', { name: /^Suggestion 1/, pressed: false })).toBeVisible();
  expect(fetched.filter((url) => url.includes('z3'))).toEqual([]);

  await page.getByRole('button', { name: /^Prove it/ }).click();
  await expect(verdict(page)).toContainText('Sound. Proved for all data.');
  await page.getByRole('switch', { name: 'r.k unique' }).click();
  await expect(verdict(page)).toContainText('r.k unique is not needed.');
  await press(page, 'Export');
  await expect(page.getByLabel('Preview')).toHaveValue(
    /Sound\. Proved for all data[^]*when: \[r\.k never null, l\.k/,
  );
});

test('a typed rule is located, decided, kept and used in the optimizer', async ({ page }) => {
  const scenario = {
    setup: 'CREATE TABLE t (ok boolean); INSERT INTO t VALUES (NULL);',
    query: 'SELECT ok OR NOT ok FROM t',
  };
  await openScenario(page, scenario, { tab: 'rules' });
  await pasteInto(page, 'rule', 'name: mine\ngiven: [a boolean]\nfrom: a OR NOT b\nto: TRUE');
  await expect(verdict(page)).toContainText('line 3 of the rule, at b');
  await pasteInto(page, 'rule', 'name: mine\ngiven: [a boolean]\nfrom: a OR NOT a\nto: TRUE');
  await expect(page.getByRole('region', { name: 'Truth table' })).toContainText('differ in 1');
  await press(page, 'Add a never null');
  await expect(verdict(page)).toContainText('Proved by its truth table');
  await page.reload();
  await expect(verdict(page)).toContainText('Proved by its truth table');

  await press(page, 'Use in the optimizer');
  const own = page.getByRole('list', { name: 'Your rules' });
  await own.getByRole('switch', { name: 'Only if a never null' }).click();
  await expectVerdict(page, 'different');
  await page.goto(await copyLink(page));
  await expect(verdict(page)).toContainText('a guard of “mine”');
  await own.getByRole('button', { name: 'Remove' }).click();
  await expectVerdict(page, 'same');
});
