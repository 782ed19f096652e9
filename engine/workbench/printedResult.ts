/** Holds the results that a paste prints against ours. */
import type { Scenario } from '../database/report.ts';
import { readPrintedRows } from '../import/paste/printedRows.ts';
import { tokenize } from '../sql/lexer.ts';
import type { Observed } from './links/linkSchema.ts';
import { judgeObserved, printedCell, type ObservedVerdict } from './observedRows.ts';
import type { Playground } from './playground.ts';

export interface PrintedVerdict extends ObservedVerdict {
  /** As it was printed. */
  readonly text: string;
  readonly observed: Observed;
}

/** As a report's author adds to a row: `1  <-- should be 0`. */
const POINTED_REMARK = / (?:<-+|←) [^|│\n]*$/gm;

/** One for each print that can be read, and has the result's columns. */
export function judgePrinted(
  scenario: Scenario,
  prints: readonly string[],
  playground: Playground,
): PrintedVerdict[] {
  const trial = playground.trial(scenario);
  if (trial?.original.status !== 'ok') return [];
  const [first] = tokenize(
    scenario.query,
    playground.loadSetup(scenario.setup, scenario.options).schema.dialect.grammar,
  );
  // What follows EXPLAIN is a plan.
  if (first.key === 'explain') return [];
  const names = trial.written.columns.map(({ name }) => name.toLowerCase()).join();
  const readable = prints.flatMap((text) => {
    const rows = readPrintedRows(text.replaceAll(POINTED_REMARK, ''))?.filter(
      (row, i) => i > 0 || row.join().toLowerCase() !== names,
    );
    return rows?.every(({ length }) => length === trial.written.columns.length)
      ? [{ text, rows }]
      : [];
  });
  return readable.map(({ text, rows }, i) => {
    const subject =
      readable.length > 1 ? `Printed result ${i + 1}` : 'The result printed in the paste';
    const observed = { rows: rows.map((row) => row.map(printedCell)), isPrinted: true };
    return { ...judgeObserved(trial, observed, subject), text, observed };
  });
}
