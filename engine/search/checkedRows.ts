/** Finds a first row for a table whose CHECKs are too tight to be met by chance. */
import type { ConditionProbes } from './conditionProbes.ts';
import { isRowValid } from './constraints.ts';
import { completed } from './databases.ts';
import type { Random } from './random.ts';
import { rowEvaluator } from './rowExpressions.ts';
import { sourcesOf, type Row, type Rows, type Table } from './tables.ts';
import type { ValueChooser } from './values.ts';

const MOST_STEPS = 5000;
/** How often a change for the worse is kept, which is the way out of a dead end. */
const DETOURS = 0.02;

/** Changes one value at a time, and keeps each change that brings the CHECKs no further from TRUE. */
export function rowPassingChecks(
  table: Table,
  empty: Rows,
  probes: ConditionProbes,
  values: ValueChooser,
  random: Random,
): Row | undefined {
  const measures = table.checks.map((check) => {
    const { expr, distanceFromTrue } = probes.measuring(check.expr);
    const evaluate = rowEvaluator(expr, check);
    return (row: Row): number => (evaluate(row) === undefined ? Infinity : distanceFromTrue());
  });
  let row = completed(
    table,
    table.fields.map((field) => values.any(field, empty)),
  );
  for (let step = 0; step < MOST_STEPS; step++) {
    const broken = table.checks.find(({ passes }) => !passes(row));
    const position = random.pickIfAny(sourcesOf(table, broken?.positions ?? []));
    if (position === undefined) break;
    const field = table.fields[position];
    const near = random.chance(0.8) ? values.near(field, row[field.position]) : undefined;
    const changed = completed(table, row.with(position, near ?? values.any(field, empty)));
    const distance = (each: Row): number =>
      measures.reduce(
        (sum, measure, i) => sum + (table.checks[i].passes(each) ? 0 : measure(each)),
        0,
      );
    if (random.chance(DETOURS) || distance(changed) <= distance(row)) row = changed;
  }
  return isRowValid(table, row) ? row : undefined;
}
