import {
  DATAFUSION,
  copyLink,
  editor,
  expect,
  expectVerdict,
  linkTo,
  openBug,
  openScenario,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';
import { decodeLink } from '../engine/workbench/links/link.ts';

const RUNAWAY = linkTo({
  query:
    'SELECT count(*) FROM generate_series(1, 100000) a (i), generate_series(1, 100000) b (j) WHERE i + j < 0',
  options: { budget: 1000 },
});

test('Stop ends a runaway and keeps the text', async ({ page }) => {
  await page.goto(RUNAWAY);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(verdict(page)).toContainText('You stopped this run');
  await expect(editor(page, 'query')).toContainText('generate_series');
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(page.getByRole('button', { name: 'Stop' })).toBeVisible();
});

test('typing does not wait for a runaway', async ({ page }) => {
  await page.goto(RUNAWAY);
  await page.getByRole('button', { name: 'Stop' }).waitFor();
  await typeInto(page, 'query', 'SELECT 4 * 111');
  await expect(results(page)).toContainText('444');
  await expectVerdict(page, 'same');
});

test('a dead worker is replaced with nothing lost', async ({ page }) => {
  const setup = 'CREATE TABLE t (a INT); INSERT INTO t VALUES (111);';
  await openScenario(page, { setup, query: 'SELECT a FROM t' });
  await editor(page, 'query').waitFor();
  const worker = page.workers().find((each) => each.url().includes('/worker-'))!;
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await closed;
  await typeInto(page, 'query', 'SELECT a * 5 FROM t');
  await expect(results(page)).toContainText('555');
});

test('an engine that cannot be fetched says so, and can be tried again', async ({ page }) => {
  await page.route('**/worker-*.js', (route) => route.abort());
  await page.goto(linkTo({ query: 'SELECT 6 * 111' }));
  await expect(page.getByRole('alert')).toContainText('The engine did not start');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(results(page)).toContainText('666');
});

test('Run longer raises the budget, and the link keeps it', async ({ page }) => {
  await openBug(page, DATAFUSION);
  await page.getByRole('button', { name: 'Run longer' }).click();
  const { scenario } = decodeLink(new URL(await copyLink(page)).hash);
  expect(scenario.options.budget).toBe(10);

  await page.getByRole('button', { name: 'Use the usual budget' }).click();
  expect(decodeLink(new URL(await copyLink(page)).hash).scenario.options.budget).toBeUndefined();
});

test('the matcher of regular expressions is fetched when a run first needs it', async ({
  page,
}) => {
  const query = "SELECT regexp_substr('xabc', 'a|abc') || (repeat('a,', 2000) ~ '.*,.*,.*;')";
  await openScenario(page, { setup: '', query });
  await expectVerdict(page, 'same');
  await expect(results(page)).toContainText('abcfalse');
});
