/** "Fill with rows": gives a query's empty tables something to run on. */
import { prepare, withinStack } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { sampleRows } from '../search/sampleRows.ts';
import { runSetup } from '../statements/setup.ts';
import { appended } from './grid/refill.ts';

export interface Filled {
  /** The setup as it was, and then the new rows. */
  readonly setup: string;
  readonly reachesResult: boolean;
}

/** Nothing, where no rows were found. Throws SqlError. */
export function fillTables({ setup: text, query, options }: Scenario): Filled | undefined {
  return withinStack(() => {
    const loading = { now: options.now, dialect: options.dialect };
    const setup = runSetup(text, loading);
    const sample = sampleRows(setup, prepare(setup, query, options, []).plan);
    if (!sample) return undefined;
    const filled = appended(text, sample.inserts, setup.schema.dialect.grammar);
    // Rows that the setup's dialect refuses are an error here, and never spoil the user's text.
    runSetup(filled, loading);
    return { setup: filled, reachesResult: sample.reachesResult };
  });
}
