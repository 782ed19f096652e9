import { expect, it } from 'vitest';
import { readScenarioFile, writeScenarioFile } from './scenarioFile.ts';

const named = {
  name: 'Week 3: <NOT IN>',
  scenario: { setup: 'CREATE TABLE t (a INT);', query: "SELECT 'ü'", options: { budget: 10 } },
  view: { tab: 'compare', otherQuery: 'SELECT 2' },
} as const;
const file = writeScenarioFile(named);

it('restores the name, the scenario and the view', () => {
  expect(readScenarioFile(file)).toEqual(named);
});

it.each([
  ['SELECT 1', /not a scenario file/],
  ['{"version": 1}', /not a scenario file/],
  [file.slice(0, -20), /damaged or cut short/],
  [file.replace('"version": 1', '"version": 2'), /format 2, from a newer version/],
  [file.replace('"query"', '"question"'), /at scenario\.query/],
  [file.replace('"budget"', '"speed"'), /at scenario\.options\.speed/],
])('says what is wrong with bad file %#', (text, message) => {
  expect(() => readScenarioFile(text)).toThrow(message);
});
