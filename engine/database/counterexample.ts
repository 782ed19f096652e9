/** From the text of a schema and its queries to a search. */
import { fullSqlNameOf } from '../catalog/schema.ts';
import { bindQuery, type BindOptions } from '../bind/query.ts';
import type { DialectOption } from '../dialects/names.ts';
import type { Plan } from '../plan/node.ts';
import type { Caveat } from '../search/caveats.ts';
import { Search, type Finding, type Progress } from '../search/search.ts';
import { parseQuery } from '../sql/parse.ts';
import { runSetup, type Setup } from '../statements/setup.ts';
import { SqlError } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { clockFor, withinStack } from './prepare.ts';
import type { Options } from './report.ts';

const DEFAULT_TIME_MS = 2000;

export interface CounterexampleOptions extends DialectOption, Pick<Options, 'parameters' | 'now'> {
  /** How long to look. Shrinking a find is always finished. The default is 2,000. */
  timeMs?: number;
  seed?: number;
  /** Also ends the search after this many databases, which makes its outcome repeatable. */
  databases?: number;
}

export type CounterexampleResult = {
  /** How many databases both queries answered on, and the most rows that a table had. */
  databases: number;
  largestTable: number;
  /** Data on which one query alone fails or never ends. It is not a counterexample. */
  failure?: {
    side: 'left' | 'right';
    message: string;
    inserts: string;
    caveats?: readonly Caveat[];
  };
  /** What the clock showed, if it was read. A find holds for that time. */
  now?: string;
} & Pick<Progress, 'setAside' | 'refused'> &
  ({ found: true; inserts: string; caveats?: readonly Caveat[] } | { found: false });

export type BoundInputs = Pick<BindOptions, 'clock' | 'parameters'>;

export function planOf(setup: Setup, query: string, inputs?: BoundInputs): Plan {
  const notes: Note[] = [];
  const syntax = parseQuery(query, notes, setup.schema.dialect.grammar);
  return { ...bindQuery(syntax, setup.schema, { ...inputs, notes }), notes };
}

/** The statements that, run after the setup, leave just the find's rows. */
export function statementsFor(setup: Setup, { inserts }: Pick<Finding, 'inserts'>): string {
  if ([...setup.data.values()].every(({ rowCount }) => rowCount === 0)) return inserts;
  const tables = setup.relations.filter((relation) => relation.kind === 'table');
  return `TRUNCATE ${tables.map(fullSqlNameOf).join(', ')};\n${inserts}`;
}

function checkOptions({ timeMs, seed, databases }: CounterexampleOptions): void {
  if (!((timeMs ?? 0) >= 0)) throw new SqlError('limit', 'The time must be a number, 0 or more.');
  if (!((databases ?? 1) >= 1)) {
    throw new SqlError('limit', 'The number of databases must be 1 or more.');
  }
  if (!Number.isInteger(seed ?? 1)) throw new SqlError('limit', 'The seed must be a whole number.');
}

/** Looks for the smallest data on which two queries return different rows. Throws SqlError. */
export function findCounterexample(
  schema: string,
  left: string,
  right: string,
  options: CounterexampleOptions = {},
): CounterexampleResult {
  checkOptions(options);

  const deadline = Date.now() + (options.timeMs ?? DEFAULT_TIME_MS);
  return withinStack(() => {
    const { seed, databases: most, parameters, now, dialect } = options;
    const setup = runSetup(schema, { now, dialect });
    const clock = clockFor(setup, now);
    const [first, second] = [left, right].map((sql) => planOf(setup, sql, { clock, parameters }));
    const contest = { left: first, right: second };
    const searched = new Search(setup, contest, { seed, databases: most }).run(
      ({ phase }) => phase === 'searching' && Date.now() >= deadline,
    );
    const { failure, databases, largestTable, setAside, refused } = searched;
    // Rows that came with the schema may show what the search did not reach.
    const counterexample =
      searched.counterexample ??
      new Search(setup, contest, { shrinksOwnData: true }).run().counterexample;
    const dataOf = (finding: Finding): { inserts: string; caveats?: readonly Caveat[] } => ({
      inserts: statementsFor(setup, finding),
      ...(finding.caveats.length > 0 && { caveats: finding.caveats }),
    });
    const effort = {
      databases,
      largestTable,
      ...(setAside && { setAside }),
      ...(refused && { refused }),
      ...(clock.reading !== undefined && { now: clock.reading }),
      ...(failure &&
        failure.kind !== 'rows' && {
          failure: { side: failure.side, message: failure.message, ...dataOf(failure) },
        }),
    };
    if (!counterexample) return { found: false, ...effort };
    return { found: true, ...dataOf(counterexample), ...effort };
  });
}
