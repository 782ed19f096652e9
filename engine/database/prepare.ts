/** From a query's text and options to what it takes to run it. */
import { bindQuery } from '../bind/query.ts';
import { settingsFor, type Settings } from '../bugs/settings.ts';
import { budgetFor, LARGEST_SCALE, type Budget } from '../execute/budget.ts';
import type { Plan } from '../plan/node.ts';
import { parseQuery } from '../sql/parse.ts';
import type { Setup } from '../statements/setup.ts';
import { SqlError, type Note } from '../base/error.ts';
import type { Options } from './report.ts';

export interface Prepared {
  readonly plan: Plan;
  readonly settings: Settings;
  readonly budget: Budget;
}

export function prepare(
  setup: Setup,
  query: string,
  options: Options,
  notes: Note[],
  unrunnable?: SqlError[],
): Prepared {
  const { budget: scale = 1 } = options;
  if (!(scale >= 1 && scale <= LARGEST_SCALE)) {
    throw new SqlError('limit', `The budget must be a number from 1 to ${LARGEST_SCALE}.`);
  }
  const settings = settingsFor(options);
  const plan = bindQuery(parseQuery(query, notes), setup.schema, { notes, unrunnable });
  return { plan, settings, budget: budgetFor(setup.data, scale) };
}

/** The limits bound each kind of nesting, but their sum can still be too deep for a small stack. */
export function withinStack<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isOverflow =
      error instanceof Error && /call stack|too much recursion/i.test(error.message);
    if (!isOverflow) throw error;
    throw new SqlError('limit', 'This is past the limit of nesting: its plan is too deep.');
  }
}
