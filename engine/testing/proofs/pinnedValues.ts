/** Holds the formulas of scalar expressions against the executor, on their types' edge values. */
import { unlessFailing } from '../../base/error.ts';
import { planOf } from '../../database/counterexample.ts';
import { budgetFor } from '../../execute/budget.ts';
import { compileAnswer } from '../../judge/answer.ts';
import type { Plan } from '../../plan/node.ts';
import { Encoder } from '../../prove/encoder.ts';
import { paired } from '../../prove/rows/row.ts';
import { all, and, not } from '../../prove/smt/logic.ts';
import { unknown, withOwnTerms, type Term } from '../../prove/smt/term.ts';
import { chosenValue } from '../../prove/values/ranges.ts';
import { areIdentical } from '../../prove/values/symbolic.ts';
import type { Z3 } from '../../prove/z3.ts';
import { dataOf } from '../../search/databases.ts';
import type { Row } from '../../search/tables.ts';
import { runSetup } from '../../statements/setup.ts';
import { formatValue } from '../../types/format.ts';
import type { Cell } from '../../types/type.ts';
import { pin } from './pins.ts';
import { trialOf } from './trial.ts';

/** In the solver's steps. */
const EFFORT = 1_000_000;

/** A type, and the texts of its values. NULL is added. */
export type Operand = readonly [type: string, texts: readonly string[]];

export interface ValueFindings {
  /** The expressions that have something uninterpreted. Only their result's being possible is tried. */
  readonly approximate: readonly string[];
  readonly faults: readonly string[];
}

interface Trial {
  readonly label: string;
  readonly isExact: boolean;
  readonly pins: Term;
  /** That the formula gives the executor's value, in the same form, and does not fail. */
  readonly agrees: Term;
}

function combinations(operands: readonly Operand[]): Cell[][] {
  return operands.reduce<Cell[][]>(
    (rows, [, texts]) => rows.flatMap((row) => [...texts, null].map((text) => [...row, text])),
    [[]],
  );
}

/** One for each row on which the plan, a projection of one scan, does not fail. */
function trialsOf(encoder: Encoder, sql: string, plan: Plan, rows: readonly Row[]): Trial[] {
  const { root } = plan;
  if (root.kind !== 'project' || root.input.kind !== 'scan') {
    throw new Error(`${sql} is no value.`);
  }
  const { columns, positions } = root.input;
  const { tables } = encoder.tables;
  const run = compileAnswer(plan);
  return rows.flatMap((row) => {
    const data = dataOf(tables, [[row]]);
    const answer = run(data, budgetFor(data));
    if (answer.status !== 'ok') {
      return [];
    }
    const operands = positions.map((position) => {
      const { declared, type } = tables[0].fields[position];
      const text = formatValue(row[position], type);
      const { cell, fits } = chosenValue(encoder, declared, (part, sort) =>
        unknown(`${part} of ${position}: ${JSON.stringify(text)}`, sort),
      );
      return { text, cell, pins: and(fits, pin(encoder, cell, row[position])) };
    });
    const known = encoder.approximations.length;
    const cells = operands.map(({ cell }) => cell);
    const result = encoder.value(root.outputs[0].expr, paired(columns, cells));
    const truth = encoder.constants.encode(answer.rows[0][0], answer.types[0]);
    return {
      label: `${sql} of (${operands.map(({ text }) => text ?? 'NULL').join(', ')})`,
      isExact: encoder.approximations.length === known,
      pins: all(operands.map(({ pins }) => pins)),
      agrees: and(areIdentical(result, truth), not(result.fails)),
    };
  });
}

/** The expressions read the operands as `a`, `b` and `c`, in every combination of their values. */
export function checkValues(
  z3: Z3,
  operands: readonly Operand[],
  expressions: readonly string[],
): ValueFindings {
  const columns = operands.map(([type], i) => `${'abc'[i]} ${type}`);
  const setup = runSetup(`CREATE TABLE t (${columns.join(', ')})`);
  const plans = expressions.map((sql) => planOf(setup, `SELECT ${sql} FROM t`));
  const subject = trialOf(z3, setup, { left: plans[0], right: plans[0] });
  const rows = combinations(operands).map((texts) =>
    subject.tables[0].fields.map(({ type, fit }, i) => {
      const text = texts[i];
      const value = text === null ? null : fit(unlessFailing(() => type.parse(text)));
      if (value === undefined) {
        throw new Error(`${text} is no ${type.name}.`);
      }
      return value;
    }),
  );
  return withOwnTerms(() => {
    const encoder = new Encoder(subject, 1);
    const byExpression = plans.map((plan, i) => trialsOf(encoder, expressions[i], plan, rows));

    function hold(trials: readonly Trial[]): boolean {
      const given = and(encoder.facts, all(trials.map(({ pins }) => pins)));
      const agree = (some: readonly Trial[]): Term => all(some.map(({ agrees }) => agrees));
      const solve = (goal: Term) =>
        subject.solver.solve(and(given, goal), { effort: EFFORT, isPinned: true });
      const exact = trials.filter(({ isExact }) => isExact);
      return (
        typeof solve(agree(trials)) === 'function' && solve(not(agree(exact))) === 'impossible'
      );
    }

    /** All are tried at once, and halved only to name one that does not hold. */
    function culprit(trials: readonly Trial[]): string {
      if (trials.length === 1) {
        return trials[0].label;
      }
      const half = trials.slice(0, trials.length >> 1);
      return culprit(hold(half) ? trials.slice(half.length) : half);
    }

    const trials = byExpression.flat();
    const neverRun = expressions.filter((_, i) => byExpression[i].length === 0);
    return {
      approximate: expressions.filter((_, i) => byExpression[i].some(({ isExact }) => !isExact)),
      faults: hold(trials) ? neverRun : [culprit(trials)],
    };
  });
}
