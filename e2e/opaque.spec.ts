import {
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  pasteInto,
  PRESTO,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

const setup = `CREATE TABLE people (id integer NOT NULL, name text);
CREATE FUNCTION shout(text) RETURNS text LANGUAGE sql AS $$ SELECT upper($1) || '!' $$;
INSERT INTO people VALUES (1, 'ann');`;

test('what cannot run is named, and PostgreSQL gives the rows', async ({ page }) => {
  test.slow();
  await openScenario(page, {
    setup,
    query: "SELECT id, shout(name) FROM {{ ref('people') }} WHERE id = $1",
    options: { parameters: { 1: '1' } },
  });
  await expect(verdict(page)).toContainText('Cannot run here: shout(name)');
  await expect(page.getByRole('tree').first()).toContainText('shout');
  await expect(results(page).getByRole('listitem').first()).toHaveText('id integer never NULL');
  await expect(page.locator('[data-editor=query] .squiggly-info')).not.toHaveCount(0);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  await results(page)
    .getByRole('button', { name: /Run on PostgreSQL/ })
    .click();
  const rows = results(page).getByRole('table', { name: 'PostgreSQL’s rows' });
  await expect(rows).toContainText('ANN!', { timeout: 120_000 });
});

test('a macro gets no offer of PostgreSQL, and a near name reads as a slip', async ({ page }) => {
  await openScenario(page, { setup, query: "SELECT {{ initials('name') }} AS short FROM people" });
  await expect(results(page)).toContainText('dbt macro');
  await pasteInto(page, 'query', 'SELECT md5(name) FROM people');
  await expect(results(page).getByRole('button', { name: /Run on PostgreSQL/ })).toBeVisible();
  await pasteInto(page, 'query', "SELECT {{ initials('name') }} AS short FROM people");
  await expect(results(page).getByRole('button', { name: /Run on/ })).toHaveCount(0);
  await pasteInto(page, 'query', 'SELECT lenght(name) FROM people');
  await expect(verdict(page)).toContainText(/Did you mean "?length/);
});

test('JSON’s null, a NULL item and the word look unlike SQL’s NULL', async ({ page }) => {
  await openScenario(page, {
    setup: `CREATE TABLE t (doc jsonb, word text, tags text[]);
      INSERT INTO t VALUES ('null', 'null', '{NULL,"NULL","a,NULL,b"}'), (NULL, 'x', '{}');`,
    query: 'SELECT * FROM t',
  });
  const places = [
    page.getByRole('grid', { name: 't' }),
    results(page).getByRole('table', { name: 'As written' }),
  ];
  for (const place of places) {
    for (const name of ['JSON null', 'SQL NULL', 'NULL item']) {
      await expect(place.getByRole('img', { name })).toHaveCount(1);
    }
  }
});

test('a dropped dump of 300 tables becomes the setup', async ({ page }) => {
  await openBug(page, PRESTO);
  await editor(page, 'query').waitFor();
  const tables = Array.from(
    { length: 300 },
    (_, i) => `CREATE TABLE public.part_${i} (id uuid NOT NULL, doc jsonb, host inet);`,
  );
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'structure.sql'));
    return transfer;
  }, tables.join('\n'));
  await page
    .getByRole('region', { name: 'Data panel' })
    .getByRole('tablist')
    .dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('300 tables')).toBeVisible();

  await pasteInto(page, 'query', 'SELECT doc FROM part_250');
  await expectVerdict(page, 'same');
  await expect(page.getByRole('grid').first()).toHaveAccessibleName('part_250');
  await page.getByRole('searchbox', { name: 'Find a table' }).fill('part_299');
  await expect(page.getByRole('grid')).toHaveCount(1);

  await page.goBack();
  await expectVerdict(page, 'different');
});

test('real engines are offered for a query, and not for a change', async ({ page }) => {
  const table = 'CREATE TABLE t (x integer); INSERT INTO t VALUES (1);';
  await openScenario(page, { setup: table, query: 'SELECT x FROM t' });
  const engines = page.getByRole('region', { name: 'Real engines' });
  await expect(engines).toBeVisible();
  await typeInto(page, 'query', 'UPDATE t SET x = 42 RETURNING x');
  await expect(results(page).getByRole('cell', { name: '42' }).first()).toBeVisible();
  await expect(engines).toHaveCount(0);
});

test('Compare says which query cannot run, and shows the other’s rows', async ({ page }) => {
  await openScenario(
    page,
    { setup: 'CREATE TABLE t (x integer); INSERT INTO t VALUES (7);', query: 'SELECT x FROM t' },
    { tab: 'compare', otherQuery: 'SELECT farm_fingerprint(x) AS print FROM t' },
  );
  await expect(results(page)).toContainText(/Query B .*farm_fingerprint/);
  await expect(results(page).getByRole('list')).toContainText('print');
  await expect(results(page).getByRole('table')).toHaveCount(1);
  await expect(results(page).getByRole('cell').last()).toHaveText('7');
});
