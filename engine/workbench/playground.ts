/** A scenario in, a report out. It remembers the last one, since the page asks many things of it. */
import { orSqlError, SqlError, unlessFailing } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { bindQuery } from '../bind/query.ts';
import { notesOf, prepare, withinStack } from '../database/prepare.ts';
import type { Scenario, ScenarioOptions } from '../database/report.ts';
import type { DialectOption } from '../dialects/names.ts';
import { Clock } from '../functions/clock.ts';
import { runTrial, type Trial } from '../judge/trial.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import { RowRecall, type KnownScript } from '../sql/rowRuns.ts';
import { runSetup, type Setup } from '../statements/setup.ts';
import { abridged, shownAnalysis } from './abridge.ts';
import type { Problem, Report, TableSummary } from './report.ts';

export type LoadOptions = Pick<ScenarioOptions, 'now' | 'dialect'>;

export interface Playground {
  readonly report: (scenario: Scenario) => Report;
  /** Throws SqlError. */
  readonly loadSetup: (setup: string, options?: LoadOptions) => Setup;
  /** Nothing, where the verdict is `error`. */
  readonly trial: (scenario: Scenario) => Trial | undefined;
}

interface Examined {
  readonly report: Report;
  readonly trial?: Trial;
}

/** Also gives back a stack overflow, as the SqlError of a limit. */
export function caught<T>(work: () => T): T | SqlError {
  return orSqlError(() => withinStack(work));
}

export function problemOf<const Source>(
  source: Source,
  { kind, message, span }: SqlError,
): { verdict: 'error'; problem: Omit<Problem, 'source'> & { source: Source } } {
  return { verdict: 'error', problem: { source, kind, message, span } };
}

function tablesOf(setup: Setup): TableSummary[] {
  return setup.relations.map((relation) => {
    const { name } = relation;
    if (relation.kind === 'table') {
      const columns = relation.columns.map((column) => ({
        name: column.name,
        type: column.declared.name,
        nullable: !column.notNull,
      }));
      return { name, columns };
    }
    const bound = caught(() => bindQuery(relation.query, setup.schema, { notes: [] }).columns);
    const columns = bound instanceof SqlError ? [] : bound;
    return {
      name,
      columns: columns.map((column, i) => ({
        name: relation.columns.at(i)?.text ?? column.name,
        type: (column.declared ?? column.type).name,
        nullable: true,
      })),
    };
  });
}

function scannedBy({ root }: Plan, { data }: Setup): Report['scanned'] {
  const names = nodesOf(root).flatMap((node) => (node.kind === 'scan' ? node.table.name : []));
  return [...new Set(names)].map((name) => ({ name, isEmpty: !data.get(name)?.rowCount }));
}

function examine(setup: Setup, { query, options }: Scenario): Examined {
  const notes: Note[] = [];
  const examined = caught(() => {
    const { plan, settings, budget, now, isChange } = prepare(setup, query, options, notes);
    const trial = abridged(runTrial(plan, setup.data, settings, budget));
    const analysis = shownAnalysis(trial);
    return { trial, outcome: { ...analysis, now, isChange, scanned: scannedBy(plan, setup) } };
  });
  const { outcome, ...rest } =
    examined instanceof SqlError ? { outcome: problemOf('query', examined) } : examined;
  return { ...rest, report: { ...outcome, notes: notesOf(setup, notes), tables: tablesOf(setup) } };
}

interface LoadedSetup extends DialectOption {
  readonly text: string;
  /** The time that it was asked to run at. */
  readonly now: string | undefined;
  readonly loaded: Setup | SqlError;
}

/** Rows that hold the time, and an error that may come of it, are good for that time only. */
function holdsAt({ now: asked, loaded }: LoadedSetup, now: string | undefined): boolean {
  if (asked === now) return true;
  if (loaded instanceof SqlError) return false;
  const reading = loaded.schema.clock?.reading;
  return reading === undefined || reading === now;
}

export function createPlayground(): Playground {
  let lastSetup: LoadedSetup | undefined;
  /** Of the last setup that ran, so that an edit that fails costs no full reading either. */
  let known: KnownScript | undefined;
  let last: { setup: Setup | SqlError; key: string; examined: Examined } | undefined;

  function load(text: string, { now: given, dialect }: LoadOptions = {}): Setup | SqlError {
    // A time that cannot be read is the query's problem.
    const now = given === undefined ? given : unlessFailing(() => new Clock(given).show());
    if (lastSetup?.text !== text || lastSetup.dialect !== dialect || !holdsAt(lastSetup, now)) {
      // Lets go of the old results, and of computed rows, before the new tables are built.
      lastSetup = last = undefined;
      const recall = new RowRecall(text, known);
      const loaded = caught(() => runSetup(text, { now, dialect }, recall));
      if (!(loaded instanceof SqlError)) known = { text, runs: loaded.runs };
      lastSetup = { text, now, dialect, loaded };
    }
    return lastSetup.loaded;
  }

  function examined(scenario: Scenario): Examined {
    const setup = load(scenario.setup, scenario.options);
    if (setup instanceof SqlError) {
      return { report: { ...problemOf('setup', setup), notes: [], tables: [] } };
    }
    const key = JSON.stringify([scenario.query, scenario.options]);
    if (last?.setup !== setup || last.key !== key) {
      last = { setup, key, examined: examine(setup, scenario) };
    }
    return last.examined;
  }

  return {
    report: (scenario) => examined(scenario).report,
    trial: (scenario) => examined(scenario).trial,
    loadSetup(text, options) {
      const setup = load(text, options);
      if (setup instanceof SqlError) throw setup;
      return setup;
    },
  };
}
