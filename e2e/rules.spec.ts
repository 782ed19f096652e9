import type { Locator, Page } from '@playwright/test';
import {
  copyLink,
  editor,
  expect,
  expectVerdict,
  openBug,
  openScenario,
  PRESTO,
  test,
  verdict,
} from './support.ts';

const NOT_IN = {
  setup: `CREATE TABLE a (x INT NOT NULL); CREATE TABLE b (y INT);
INSERT INTO a VALUES (1); INSERT INTO b VALUES (NULL);`,
  query: 'SELECT x FROM a WHERE x NOT IN (SELECT y FROM b)',
};

function rules(page: Page): Locator {
  return page.getByRole('list', { name: 'Rules', exact: true }).getByRole('listitem');
}

test('a held-back guard is switched off in one click, kept in the link, and restored', async ({
  page,
}) => {
  await openScenario(page, NOT_IN);
  await page.getByRole('button', { name: /held back by a guard/ }).click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'NOT IN did not become an anti join' })
    .getByRole('button', { name: 'Switch this guard off' })
    .click();
  await expectVerdict(page, 'different');

  const link = await copyLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expectVerdict(page, 'different');
  await expect(verdict(page)).toContainText('You switched off a guard of');

  await page.getByRole('button', { name: 'Find the rule' }).click();
  const guilty = rules(page).filter({ has: page.getByRole('switch', { checked: false }) });
  await expect(guilty).toBeFocused();
  await expect(guilty).toBeInViewport();
  await expect(guilty).toContainText('Fired at step 2');

  await page.getByRole('button', { name: 'Switch back on' }).click();
  await expectVerdict(page, 'same');
  await expect(rules(page).filter({ hasText: 'Held back' })).toContainText('may be NULL');
});

test('rules are searched, switched off, reset, and tried on an example', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('tab', { name: 'Rules and guards' }).click();
  await page.getByRole('searchbox', { name: 'Search the rules' }).fill('BUCKETING shuffle');
  await expect(rules(page)).toHaveCount(1);
  await expect(rules(page)).toContainText('has dropped this guard');

  await rules(page).getByRole('switch').first().uncheck();
  await expectVerdict(page, 'same');
  await expect(page.getByRole('group', { name: 'Switched off' })).toContainText('left join');
  await page.getByRole('button', { name: 'Reset' }).click();
  await expectVerdict(page, 'different');

  await page.getByRole('button', { name: 'Enlarge' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Try an example' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(editor(page, 'query')).toContainText('banned');
  await expectVerdict(page, 'different');

  // The choice of guard tells the truth about a guard that is off, and can bring it back.
  await page.getByRole('tab', { name: 'This query' }).click();
  await expect(page.getByRole('radio', { name: 'None' })).toBeChecked();
  await page.getByRole('radio', { name: 'Sound' }).check();
  await expectVerdict(page, 'same');
});

test('a link that switches off an unknown guard has a way back', async ({ page }) => {
  await openScenario(page, { ...NOT_IN, options: { disabledGuards: ['constructor/x'] } });
  await expect(verdict(page)).toContainText('There is no guard "constructor/x"');
  await page.getByRole('button', { name: 'Switch back on' }).click();
  await expectVerdict(page, 'same');
});

test('the matrix shows where a guard fails, and a cell opens as a scenario', async ({ page }) => {
  await openBug(page, PRESTO);
  await page.getByRole('button', { name: 'Show matrix' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('wrong answer: 24');
  await dialog.getByRole('radio', { name: 'Usage' }).check();
  await expect(dialog).toContainText('wrong answer: 4');
  await dialog
    .getByRole('button', { name: 'COALESCE(S, x), for NULL IN (no rows): wrong answer' })
    .click();
  await expect(verdict(page)).toContainText('a model of a suggestion in Presto #27643');
  await expectVerdict(page, 'different');
  await expect(editor(page, 'query')).toContainText('COALESCE');
});
