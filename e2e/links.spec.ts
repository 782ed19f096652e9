import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import {
  copyLink,
  DATAFUSION,
  editor,
  expect,
  expectVerdict,
  linkTo,
  openBug,
  PRESTO,
  results,
  test,
  typeInto,
  verdict,
} from './support.ts';

const OWN = "SELECT 'mine' AS own";
const SHARED = linkTo({ query: "SELECT 'theirs' AS shared" });

test('a link restores the scenario and the step in a fresh browser', async ({ page, browser }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Previous step' }).click();
  await expect(page.getByText('Before step 1')).toBeVisible();
  const link = await copyLink(page);
  await expect(page.getByText('others cannot open it as it is')).toBeVisible();

  const fresh = await browser.newPage();
  await fresh.goto(link);
  await expectVerdict(fresh, 'different');
  await expect(fresh.getByText('Before step 1')).toBeVisible();
  await fresh.close();
});

test('a link is shown when the clipboard is refused', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'clipboard', {}));
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(/#v1\./);
});

test('Open link takes a link from any host', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('button', { name: 'Open link' }).click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toBeFocused();
  await page.keyboard.insertText(`https://example.org/${SHARED.slice(2, -20)}`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('cut short');
  await page.keyboard.insertText(SHARED.slice(-20));
  await page.keyboard.press('Enter');
  await expect(results(page)).toContainText('theirs');
});

test('a bad link gets a message and leaves the draft alone', async ({ page }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', OWN);
  const bomb = deflateSync(' '.repeat(30_000_000)).toString('base64url');
  for (const [link, message] of [
    [SHARED.slice(0, -20), 'cut short'],
    [`${SHARED.slice(0, -4)}AAAA`, 'damaged'],
    [`./#v1.${bomb}`, 'more than 5 MB'],
    ['./#v2.abc', 'newer version'],
    ['./#bug=constructor', 'does not have'],
  ]) {
    await page.goto(link);
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
    await expect(results(page)).toContainText('mine');
  }
});

test('back and forward move between a draft, a link and an example', async ({ page }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', OWN);
  await page.reload();
  await expect(results(page)).toContainText('mine');
  await page.goto(SHARED);
  await expect(results(page)).toContainText('theirs');
  await page.goto(`./#bug=${DATAFUSION}`);
  await expect(verdict(page)).toContainText('DataFusion');

  await page.goBack();
  await expect(results(page)).toContainText('theirs');
  await page.goBack();
  await expect(results(page)).toContainText('mine');
  await page.goForward();
  await expect(results(page)).toContainText('theirs');
});

test('editing a link keeps the earlier draft', async ({ page }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', OWN);
  await page.goto(SHARED);
  await expect(editor(page, 'query')).toContainText('theirs');
  await typeInto(page, 'query', 'SELECT 2');
  await page.getByRole('button', { name: 'Drafts' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  await page.getByRole('button', { name: OWN }).click();
  await expect(results(page)).toContainText('mine');
});

test('two tabs never overwrite each other', async ({ page, context }) => {
  await openBug(page, PRESTO);
  await typeInto(page, 'query', OWN);
  const second = await context.newPage();
  await second.goto('./');
  await expect(editor(second, 'query')).toContainText('mine');
  await typeInto(second, 'query', "SELECT 'second'");
  await typeInto(page, 'query', "SELECT 'first'");
  await Promise.all([page.reload(), second.reload()]);
  await expect(results(page)).toContainText('first');
  await expect(results(second)).toContainText('second');
});

test('a draft that cannot be stored says so, and can be downloaded', async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get: () => {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  });
  await openBug(page, PRESTO);
  await typeInto(page, 'query', OWN);
  await expect(page.getByText('This draft is not saved')).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download as SQL' }).click();
  const script = await readFile(await (await download).path(), 'utf8');
  expect(script).toMatch(/^CREATE TABLE.*;\s+SELECT 'mine' AS own$/s);
});
