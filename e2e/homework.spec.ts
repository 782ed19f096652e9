import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { writeHandIn, writeSetFile } from '../engine/workbench/homework/files.ts';
import { unpackLink } from '../engine/export/link.ts';
import {
  editor,
  expect,
  expectAccessible,
  linkTo,
  openBug,
  pasteInto,
  press,
  PRESTO,
  test,
} from './support.ts';

const TABLES = 'CREATE TABLE t (id integer NOT NULL, x integer); INSERT INTO t VALUES (1, 10);';

const EXERCISES: [kind: string, fields: Record<string, string>][] = [
  ['query', { Tables: TABLES, 'Reference answer': 'SELECT count(x) AS secret FROM t' }],
  ['data', { 'Query A': 'SELECT x = x FROM t', 'Query B': 'SELECT TRUE FROM t' }],
  ['rows', { Query: 'SELECT x + NULL AS total FROM t' }],
  ['nullable', { Query: 'SELECT id, x FROM t' }],
];

async function downloaded(page: Page, button: string): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

function drop(page: Page, files: { name: string; text: string }[]): Promise<void> {
  return page.locator('main').evaluate((main, dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text } of dropped) dataTransfer.items.add(new File([text], name));
    main.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

const progress = (page: Page): Locator => page.getByRole('status', { name: 'Progress' });

test('homework is set, solved, handed in and marked', async ({ page, browser, baseURL }) => {
  await page.goto(linkTo({}, { tab: 'lessons' }));
  await press(page, 'Write a set of exercises');
  await page.getByLabel('Title').fill('Week 1');
  await page.getByRole('radio', { name: 'Homework' }).check();
  for (const [at, [kind, fields]] of EXERCISES.entries()) {
    if (at > 0) await press(page, 'Add an exercise');
    const form = page.getByRole('group', { name: `Exercise ${at + 1}` });
    await form.getByLabel('Kind of exercise').selectOption(kind);
    for (const [name, text] of Object.entries({ Task: `Do ${kind}.`, ...fields })) {
      await form.getByRole('textbox', { name, exact: true }).fill(text);
    }
  }
  await page.getByLabel('Forbid…').selectOption('subquery');
  await expect(page.getByRole('button', { name: 'Try it' })).toBeEnabled();
  await press(page, 'Share as a link');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(unpackLink(new URL(link).hash)).not.toContain('secret');
  // An edit after the set has gone out must not strand its hand-ins.
  await page.getByLabel('Task').first().fill('Count them.');
  await expect(page.getByText('have changed since you shared them')).toBeVisible();
  await press(page, 'Close');

  const permissions = ['clipboard-read', 'clipboard-write'];
  const student = await (await browser.newContext({ baseURL, permissions })).newPage();
  await student.goto(link);
  await expect(student.getByText('Do not use a subquery.')).toBeVisible();
  await pasteInto(student, 'query', 'SELECT count(*) FROM t');
  await press(student, 'Check my rows');
  await expect(student.getByRole('status', { name: 'Check' })).toContainText('The rows match');
  await press(student, 'Next exercise');
  await student.getByRole('grid', { name: 't' }).locator('td').nth(1).press('Delete');
  await expect(student.getByRole('table', { name: 'Query A' })).toContainText('NULL');
  await press(student, 'Next exercise');
  await press(student, 'Add a predicted row');
  await student.keyboard.type('null');
  await expectAccessible(student);
  await press(student, 'Lessons');
  await student.getByRole('button', { name: 'Week 1 Homework, 3 of 4 answered' }).click();
  await student.getByRole('checkbox', { name: 'x', exact: true }).check();
  await student.goto('about:blank');
  await student.goto(link);
  await expect(editor(student, 'query')).toContainText('count(*)');
  await press(student, 'Hand in');
  await student.getByLabel('Your name').fill('=Åsa');
  const handIn = await downloaded(student, 'Save my hand-in');
  await student.context().close();

  await press(page, 'Optimize');
  await drop(page, [handIn, { name: 'cut.json', text: handIn.text.slice(0, 80) }]);
  await expect(progress(page)).toHaveText('1 hand-in marked. 1 file left out.');
  await expect(page.getByRole('row', { name: /cut\.json/ })).toContainText('damaged or cut short');
  await press(page, 'Exercise 1: wrong');
  await expect(page.getByRole('table', { name: 't', exact: true })).toContainText('NULL');
  await expectAccessible(page);
  expect((await downloaded(page, 'Save as CSV')).text).toContain(
    `"'=Åsa","${handIn.name}",3,4,0,0,1,1,1,`,
  );
});

test('marking stops and goes on, with a set that came as a file', async ({ page }) => {
  const set = { title: '', exercises: [{ task: 'a', setup: TABLES, answer: 'SELECT x FROM t' }] };
  const endless = 'WITH RECURSIVE r (x) AS (SELECT 1 UNION ALL TABLE r) SELECT max(x) FROM r';
  const handIns = [endless, `${endless} r`, 'SELECT t.x FROM t'].map((query, at) => ({
    name: `${at}.hand-in.json`,
    text: writeHandIn(set, `Student ${at}`, [{ query }], new Date()),
  }));
  await openBug(page, PRESTO);
  await drop(page, handIns);
  await expect(page.getByText('This browser has no set to mark with.')).toBeVisible();
  await drop(page, [{ name: 'set.json', text: writeSetFile(set) }]);
  await press(page, 'Stop');
  await expect(progress(page)).toContainText('Stopped after');
  await press(page, 'Go on');
  await expect(progress(page)).toHaveText('3 hand-ins marked.');
  await expect(page.getByRole('row', { name: /^Right, of 3/ }).getByRole('cell')).toHaveText('1');
});

test('guards are graded by the search, and then proved', async ({ page }) => {
  const rule = {
    given: ['x integer'],
    from: 'x = x',
    to: 'TRUE',
    choices: ['x never null', 'unknown as false'],
  };
  const set = { title: '', exercises: [{ kind: 'guards', task: 'Mend it.', ...rule } as const] };
  await page.goto(linkTo({}, { tab: 'lessons', practice: { set, at: 0 } }));
  const grade = page.getByRole('status', { name: 'Grade' });
  await page.getByRole('checkbox', { name: 'None of them' }).check();
  await press(page, 'Check my answer');
  await expect(grade).toContainText('The rule is still unsound');
  await page.getByRole('checkbox', { name: 'x never null' }).check();
  await press(page, 'Check my answer');
  await expect(grade).toContainText('No counterexample found, which is not a proof.');
  await grade.getByRole('button', { name: /^Prove/ }).click();
  await expect(grade).toContainText('Proved right on all data.', { timeout: 60_000 });
});
