/** Runs a rule's cases through every step of the optimizer, and keeps what happened as a text file. */
import { expect, it } from 'vitest';
import { plainText } from '../../base/wording.ts';
import { prepare } from '../../database/prepare.ts';
import { compileAnswer, type Answer } from '../../judge/answer.ts';
import { agree } from '../../judge/diff.ts';
import { optimize, type Optimization } from '../../optimize/driver.ts';
import type { Plan, PlanNode } from '../../plan/node.ts';
import { detailsOf, titleOf } from '../../plan/printNode.ts';
import { childrenOf } from '../../plan/traverse.ts';
import { formatValue } from '../../types/format.ts';
import type { Cell } from '../../types/type.ts';
import { GOLDEN_SETUP } from './cases.ts';

export interface GoldenCase {
  readonly name: string;
  readonly sql: string;
  /** False for a near miss. */
  readonly fires: boolean;
  /** In any order. */
  readonly rows: readonly (readonly Cell[])[];
}

/** By the rule's id. */
export type GoldenCases = Readonly<Record<string, readonly GoldenCase[]>>;

function planLines(node: PlanNode, indent: string): string[] {
  return [
    `${indent}${titleOf(node)}  ${detailsOf(node).join('; ')}`.trimEnd(),
    ...childrenOf(node).flatMap((child) => planLines(child, `${indent}  `)),
  ];
}

function cellsOf({ rows, types }: Answer): Cell[][] {
  return rows.map((row) => types.map((type, i) => formatValue(row[i], type)));
}

const sorted = (rows: GoldenCase['rows']): string[] =>
  rows.map((row) => JSON.stringify(row)).sort();

/** Shows the plan as written, after each step of the rule, and at the end. */
function lesson(rule: string, test: GoldenCase, plan: Plan, optimization: Optimization): string {
  const { steps, withheld } = optimization;
  const drawn = ({ root }: Plan): string[] => ['', ...planLines(root, '    '), ''];
  return [
    `# ${test.fires ? 'Fires' : 'Near miss'}: ${test.name}`,
    '',
    test.sql,
    ...drawn(plan),
    ...steps.flatMap((step, i) => [
      `${i + 1}. ${step.rule.id}: ${plainText(step.account.explanation)}`,
      ...(step.rule.id === rule || i === steps.length - 1 ? drawn(step.after) : []),
    ]),
    ...withheld.map(({ message }) => `Held back: ${plainText(message)}`),
    `Rows: ${test.rows.map((row) => `(${row.map((cell) => cell ?? 'NULL').join(', ')})`).join(' ') || 'none'}`,
    '',
  ].join('\n');
}

function check(rule: string, test: GoldenCase): string {
  const { plan, settings, budget } = prepare(GOLDEN_SETUP, test.sql, {}, []);
  const optimization = optimize(plan, settings);
  const written = compileAnswer(plan)(GOLDEN_SETUP.data, budget);
  expect(written.status, test.name).toBe('ok');
  expect(sorted(cellsOf(written)), test.name).toEqual(sorted(test.rows));
  for (const step of optimization.steps) {
    const answer = compileAnswer(step.after)(GOLDEN_SETUP.data, budget);
    expect(agree(written, answer), `${test.name}: the rows after ${step.rule.id}`).toBe(true);
  }
  const fired = optimization.steps.some((step) => step.rule.id === rule);
  expect(fired, `${test.name}: whether the rule fires`).toBe(test.fires);
  return lesson(rule, test, plan, optimization);
}

export function golden(cases: GoldenCases): void {
  it.for(Object.keys(cases))('%s', async (rule) => {
    const lessons = cases[rule].map((test) => check(rule, test));
    await expect(lessons.join('\n')).toMatchFileSnapshot(`golden/${rule}.txt`);
  });
}
