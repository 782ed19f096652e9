import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { decodeLink, encodeLink } from '../engine/workbench/links/link.ts';
import { SEARCH_EDITION } from '../engine/workbench/links/linkSchema.ts';
import {
  copyLink,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  results,
  test,
  typeInto,
} from './support.ts';

const CHANGED = 'gave another answer';

function stored(page: Page): Promise<string> {
  return page.evaluate(() => JSON.stringify(localStorage));
}

test('a copied link records its results, and one with other results says so', async ({ page }) => {
  await openBug(page, PRESTO);
  const copied = async (): Promise<ReturnType<typeof decodeLink>> =>
    decodeLink(new URL(await copyLink(page)).hash);
  await expect
    .poll(async () => (await copied()).fingerprint)
    .toMatchObject([{ rows: 0 }, { rows: 1 }, SEARCH_EDITION]);
  const link = await copied();
  const [asWritten] = link.fingerprint!;
  await page.goto(`./${encodeLink({ ...link, fingerprint: [asWritten, asWritten] })}`);
  const notice = page.getByRole('alert').filter({ hasText: CHANGED });
  await expect(notice).toContainText('The optimized plan gave 0 rows then, and gives 1 row now.');
  await expect(notice).not.toContainText('as written');

  await typeInto(page, 'query', 'SELECT 1');
  await expectVerdict(page, 'same');
  await expect(notice).toBeHidden();
});

test('before copying, the page tells of the data and of a link too long for GitHub', async ({
  page,
}) => {
  const button = page.getByRole('button', { name: 'Copy link' });
  await openBug(page, PRESTO);
  await expect(button).toHaveAccessibleDescription('The link holds your data');
  const noise = createHash('shake256', { outputLength: 60_000 }).digest('hex');
  await openScenario(page, { setup: `-- ${noise}`, query: 'SELECT 1' });
  await expect(button).toHaveAccessibleDescription(/Too long for a GitHub comment/);
  expect((await copyLink(page)).length).toBeGreaterThan(65_536);
});

test('an embedded scenario can be edited and opened, and leaves the drafts alone', async ({
  page,
  context,
  baseURL,
}) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', "SELECT 'mine' AS own");
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('button', { name: 'Embed in a page' }).click();
  await page.getByRole('button', { name: 'Copy snippet' }).click();
  const body = await page.evaluate(() => navigator.clipboard.readText());
  const before = await stored(page);

  // On the same origin, where the frame could reach the reader's storage.
  await page.route('**/blog', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(`${baseURL}blog`);
  const frame = page.frameLocator('iframe');
  await frame.locator('.monaco-editor .view-lines').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type("SELECT 'edited' AS own");
  await expect(frame.getByRole('region', { name: 'Results panel' })).toContainText('edited');

  const opened = context.waitForEvent('page');
  await frame.getByRole('link', { name: 'Open in playground' }).click();
  const playground = await opened;
  await expect(results(playground)).toContainText('edited');
  await expect(playground.getByRole('button', { name: 'Copy link' })).toBeVisible();
  expect(await stored(page)).toBe(before);
});

test('a named scenario outlasts edits, and travels as a file', async ({ page }) => {
  await openScenario(page, { query: "SELECT 'kept' AS own" });
  await editor(page, 'query').click();
  await page.keyboard.press('ControlOrMeta+s');
  await page.getByRole('textbox', { name: 'Name' }).fill('Week 3');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^Week 3/ }).click();
  await typeInto(page, 'query', "SELECT 'changed' AS own");
  await page.reload();

  await page.getByRole('button', { name: 'Drafts' }).click();
  const row = page.getByRole('listitem').filter({ hasText: 'Week 3' });
  const started = page.waitForEvent('download');
  await row.getByRole('button', { name: 'Download' }).click();
  const file = await started;
  expect(file.suggestedFilename()).toBe('Week-3.nullscope.json');

  const picker = page.getByRole('dialog').locator('input[type=file]');
  await picker.setInputFiles({ name: 'a.json', mimeType: 'text/json', buffer: Buffer.from('[]') });
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('not a scenario file');
  await picker.setInputFiles(await file.path());
  await expect(results(page)).toContainText('kept');
});

test('an open draft outlasts its deletion in another tab', async ({ page, context }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', "SELECT 'mine' AS own");
  const other = await context.newPage();
  await openBug(other, PRESTO);
  await other.getByRole('button', { name: 'Drafts' }).click();
  await other.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => stored(page)).toContain('mine');
});
