import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { GOLDEN_CASES as CASES } from '../testing/golden/cases.ts';
import { golden } from '../testing/golden/harness.ts';
import { RULES } from './rules.ts';

golden(CASES);

it('has a firing case and a near miss for every rule', () => {
  const covered = Object.keys(CASES).filter(
    (rule) => new Set(CASES[rule].map(({ fires }) => fires)).size === 2,
  );
  expect(covered.sort()).toEqual(RULES.map(({ id }) => id).sort());
});

it('is listed in docs/optimizer.md, in order, with each summary and guard', () => {
  const manual = readFileSync(new URL('../../docs/optimizer.md', import.meta.url), 'utf8');
  const table = manual.split('## The rules')[1].match(/^\| `.*/gm);
  const rows = table.map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const guardsOf = ({ guards }) => guards.map(({ id }) => `\`${id}\``).join(', ');
  expect(rows.map((row) => row.map((cell) => cell.replace(/\\(.)/g, '$1')))).toEqual(
    RULES.map((rule) => [`\`${rule.id}\``, rule.summary, guardsOf(rule)]),
  );
});
