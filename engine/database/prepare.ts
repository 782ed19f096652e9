/** From a query's text and options to what it takes to run it. */
import { SqlError } from '../base/error.ts';
import { isStackOverflow } from '../base/limits.ts';
import { noteAt, type Note } from '../base/notes.ts';
import { bindQuery } from '../bind/query.ts';
import { settingsFor, type Settings } from '../bugs/settings.ts';
import { budgetFor, LARGEST_SCALE, type Budget } from '../execute/budget.ts';
import { portabilityNotes } from '../facts/portability.ts';
import { Clock } from '../functions/clock.ts';
import type { Plan } from '../plan/node.ts';
import { parseQueryOrChange } from '../sql/parse.ts';
import type { Query } from '../sql/syntax.ts';
import { changeOf, changesIn } from '../sql/walk.ts';
import type { Setup } from '../statements/setup.ts';
import type { Noted, Options } from './report.ts';

export interface Prepared {
  readonly plan: Plan;
  readonly settings: Settings;
  readonly budget: Budget;
  /** What the clock showed, if it was read. */
  readonly now?: string;
  readonly isChange: boolean;
}

function notesOnChanges(query: Query): Note[] {
  const [first] = changesIn(query);
  if (!first) return [];
  const own = changeOf(query);
  const rows = own?.returns === false ? own.verb : 'return';
  const { start } = first.span;
  return [noteAt({ start, end: start + first.change.verb.length }, 'change-not-made', rows)];
}

/** The setup's notes, and then the query's. */
export function notesOf(setup: Setup, notes: readonly Note[]): Noted['notes'] {
  return [
    ...setup.notes.map((note) => ({ ...note, source: 'setup' as const })),
    ...notes.map((note) => ({ ...note, source: 'query' as const })),
  ];
}

export function clockFor(setup: Setup, now: string | undefined): Clock {
  return now === undefined ? (setup.schema.clock ?? new Clock()) : new Clock(now);
}

export function prepare(setup: Setup, query: string, options: Options, notes: Note[]): Prepared {
  const { budget: scale = 1 } = options;
  if (!(scale >= 1 && scale <= LARGEST_SCALE)) {
    throw new SqlError('limit', `The budget must be a number from 1 to ${LARGEST_SCALE}.`);
  }
  const settings = settingsFor(options);
  const syntax = parseQueryOrChange(query, notes, setup.schema.dialect.grammar);
  notes.push(...notesOnChanges(syntax));
  const clock = clockFor(setup, options.now);
  const plan = bindQuery(syntax, setup.schema, { notes, clock, parameters: options.parameters });
  if (!setup.schema.dialect.name) {
    const isNew = ({ code }: Note): boolean => !setup.notes.some((note) => note.code === code);
    notes.push(...portabilityNotes(plan.root, setup.data).filter(isNew));
  }
  const now = clock.reading ?? setup.schema.clock?.reading;
  const isChange = changesIn(syntax).length > 0;
  return { plan, settings, budget: budgetFor(setup.data, scale), now, isChange };
}

/** The limits bound each kind of nesting, but their sum can still be too deep for a small stack. */
export function withinStack<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw new SqlError('limit', 'This is past the limit of nesting: its plan is too deep.');
  }
}
