import type { Locator, Page } from '@playwright/test';
import { decodeLink } from '../engine/workbench/links/link.ts';
import {
  copyLink,
  expect,
  expectVerdict,
  openScenario,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

const setup = `CREATE TABLE notes (id integer, body text);
INSERT INTO notes VALUES (1, 'a'), (2, ''), (3, NULL);`;

function fields(page: Page): Locator {
  return page.getByRole('region', { name: 'Values for the query' });
}

function cells(page: Page): Locator {
  return results(page).getByRole('table', { name: 'As written' }).getByRole('cell');
}

async function linkedOptions(page: Page): Promise<unknown> {
  return decodeLink(new URL(await copyLink(page)).hash).scenario.options;
}

test('a parameter is text, empty text, NULL or without a value', async ({ page }) => {
  await openScenario(page, {
    setup,
    query: 'SELECT id FROM notes WHERE body IS NOT DISTINCT FROM $1',
  });
  await expect(verdict(page)).toContainText('No value yet: $1');
  await expect(page.getByRole('button', { name: /Run on/ })).toHaveCount(0);

  const field = fields(page).getByRole('textbox', { name: '$1 text' });
  await field.fill('a');
  await expect(cells(page).last()).toHaveText('1');
  await field.fill('');
  await expect(cells(page).last()).toHaveText('2');
  await fields(page).getByRole('button', { name: 'Make $1 NULL' }).click();
  await expect(cells(page).last()).toHaveText('3');
  await page.reload();
  await expect(cells(page).last()).toHaveText('3');
  await fields(page).getByRole('button', { name: 'Clear $1' }).click();
  await expectVerdict(page, 'inconclusive');
});

test('a link keeps the values of just the fields on show', async ({ page }) => {
  await openScenario(page, {
    setup,
    query: 'SELECT now() FROM notes WHERE id = :id AND body = :secret',
    options: { parameters: { id: '1', secret: 'a' } },
  });
  await expect(fields(page).getByRole('textbox')).toHaveCount(3);
  await typeInto(page, 'query', 'SELECT id FROM notes WHERE id = :id ');
  await expect(fields(page).getByRole('textbox')).toHaveCount(1);
  await expect(cells(page).last()).toHaveText('1');
  expect(await linkedOptions(page)).toEqual({ parameters: { id: '1' } });
  await typeInto(page, 'query', 'SELECT 1');
  await expect(fields(page)).toHaveCount(0);
  expect(await linkedOptions(page)).toEqual({});
});

test('Compare has one field for a parameter of either query', async ({ page }) => {
  await openScenario(
    page,
    { setup, query: 'SELECT id FROM notes WHERE id = :low' },
    { tab: 'compare', otherQuery: 'SELECT id FROM notes WHERE id BETWEEN :low AND :high' },
  );
  await expectVerdict(page, 'inconclusive');
  await fields(page).getByRole('textbox', { name: ':low integer' }).fill('1');
  await fields(page).getByRole('textbox', { name: ':high integer' }).fill('2');
  await expectVerdict(page, 'different');
  expect(await linkedOptions(page)).toEqual({ parameters: { low: '1', high: '2' } });
});

test('the setup, the grid and the query share a clock that the link keeps', async ({ page }) => {
  await openScenario(page, {
    setup:
      'CREATE TABLE log (id integer, day date DEFAULT current_date);\nINSERT INTO log (id) VALUES (1);',
    query: 'SELECT count(*) FROM log WHERE day = current_date',
  });
  const clock = fields(page).getByRole('textbox', { name: 'Clock' });
  expect(await linkedOptions(page)).toEqual({ now: await clock.inputValue() });

  await clock.fill('2020-02-29 12:00');
  await clock.press('Enter');
  const grid = page.getByRole('grid', { name: 'log' });
  await expect(grid).toContainText('2020-02-29');
  await page.getByRole('button', { name: 'Add a row to log' }).click();
  await expect(cells(page).last()).toHaveText('2');

  await clock.fill('soon');
  await clock.press('Enter');
  await expect(verdict(page)).toContainText('The clock must be a time');
  await fields(page).getByRole('button', { name: 'Set to now' }).click();
  await expectVerdict(page, 'same');
  await expect(grid).toContainText((await clock.inputValue()).slice(0, 10));
  await expect(grid).not.toContainText('2020-02-29');
});

test('a link may name a parameter with its sign', async ({ page }) => {
  await openScenario(page, {
    setup,
    query: 'SELECT id FROM notes WHERE body = $1',
    options: { parameters: { $1: 'a' } },
  });
  await expect(fields(page).getByRole('textbox', { name: '$1 text' })).toHaveValue('a');
  expect(await linkedOptions(page)).toEqual({ parameters: { 1: 'a' } });
});
