/** "Is this portable?": one query, as it is written, in every dialect. */
import { SqlError } from '../../base/error.ts';
import { addTo } from '../../base/groups.ts';
import { plainText } from '../../base/wording.ts';
import { outcomeOf } from '../../database/analysis.ts';
import type { Outcome, Scenario } from '../../database/report.ts';
import { DIALECT_NAMES, type DialectName } from '../../dialects/names.ts';
import { DIALECT_NAMES as TITLES } from '../../export/sql/dialect.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Answer } from '../../judge/answer.ts';
import { isSame } from '../../judge/diff.ts';
import { doubtAbout } from '../../judge/judge.ts';
import { diffQueries } from '../../judge/twoQueries.ts';
import { listed } from '../../plan/phrase.ts';
import type { Setup } from '../../statements/setup.ts';
import { BOOLEAN, INTEGER, TEXT } from '../../types/index.ts';
import { caught, type Playground } from '../playground.ts';
import { foreignForms } from './foreignForms.ts';
import type { DialectAnswer, Parting, Portability, Standing } from './model.ts';
import { failureOf, failurePartings, nullabilityPartings, rowPartings } from './partings.ts';
import { runOn, setupIn, type DialectRun } from './run.ts';

const MOST_ROWS = 50;
const MOST_PARTINGS = 8;

type Attempt = DialectRun | SqlError;

interface Finding {
  readonly standing: Standing;
  readonly partings: readonly Parting[];
  readonly remarks?: readonly string[];
}

/** TRUE is 1 where there are no booleans, and no collation may hide that two texts differ. */
function neutral(answer: Answer): Answer {
  const { types, rows } = answer;
  return {
    ...answer,
    types: types.map((type) =>
      type === BOOLEAN ? INTEGER : type.category === 'text' ? TEXT : type,
    ),
    rows: rows.map((row) =>
      row.map((value, i) => (types[i] === BOOLEAN && value !== null ? Number(value) : value)),
    ),
  };
}

function shownOutcome(run: Attempt): Outcome {
  if (run instanceof SqlError) {
    const { kind, message, span } = run;
    return { status: 'error', columns: [], rows: [], kind, message, span };
  }
  const { rows } = run.original;
  const first = { ...run.original, rows: rows.slice(0, MOST_ROWS) };
  const omitted = rows.length - first.rows.length;
  return { ...outcomeOf(run.written, SOUND_RULES.conservative, first), omitted };
}

function isBeyondUs(run: Attempt): boolean {
  const kind = failureOf(run)?.kind;
  return kind === 'unsupported' || kind === 'limit';
}

/** Pointing at an expression is a courtesy, which must not cost the answer. */
function orNone(find: () => Parting[]): Parting[] {
  const found = caught(find);
  return found instanceof SqlError ? [] : found;
}

function compareEnded(own: DialectRun, other: DialectRun): Finding {
  const runs = [own, other] as const;
  if (isSame(diffQueries(neutral(own.original), neutral(other.original)))) {
    const [ours, theirs] = runs.map((run) => shownOutcome(run).columns);
    return ours.every(({ nullable }, i) => nullable === theirs[i].nullable)
      ? { standing: 'same', partings: [] }
      : { standing: 'nullability', partings: orNone(() => nullabilityPartings(runs)) };
  }
  const partings = orNone(() => rowPartings(runs));
  const doubt =
    doubtAbout(own, other.original.rows.length) ?? doubtAbout(other, own.original.rows.length);
  return doubt && partings.length === 0
    ? { standing: 'open', partings, remarks: [`SQL leaves open ${doubt.reason}.`] }
    : { standing: 'rows', partings };
}

function compare(sql: string, own: Attempt, other: Attempt): Finding {
  if (isBeyondUs(own) || isBeyondUs(other)) return { standing: 'unknown', partings: [] };
  if (own instanceof SqlError || other instanceof SqlError || failureOf(own) || failureOf(other)) {
    const standing = failureOf(other) ? 'fails' : 'rows';
    return { standing, partings: failurePartings(sql, [own, other]) };
  }
  return own === other ? { standing: 'same', partings: [] } : compareEnded(own, other);
}

const titled = (dialects: readonly DialectName[]): string =>
  plainText(listed(dialects.map((dialect) => TITLES[dialect])));

function headlineOf([own, ...others]: readonly DialectAnswer[]): string {
  const withStanding = (standing: Standing, words: string): string[] => {
    const found = others.filter((each) => each.standing === standing);
    return found.length > 0 ? [`${words} in ${titled(found.map(({ dialect }) => dialect))}`] : [];
  };
  const name = TITLES[own.dialect];
  if (own.standing === 'unknown') {
    return `Cannot tell: the query does not run to its end here as ${name}.`;
  }
  if (own.standing === 'fails') {
    return `The query ${['fails in ' + name, ...withStanding('rows', 'but runs')].join(', ')}.`;
  }
  const faults = [
    ...withStanding('fails', 'fails'),
    ...withStanding('rows', 'gives another result'),
    ...withStanding('nullability', 'differs in what may be NULL'),
  ];
  if (faults.length > 0) return `Not portable from ${name}: it ${faults.join('; it ')}.`;
  const doubts = [
    ...withStanding('open', 'gives other rows, which SQL may allow,'),
    ...withStanding('unknown', 'is beyond what nullscope can run'),
  ];
  return doubts.length > 0
    ? `Cannot tell: the query ${doubts.join('; it ')}.`
    : 'On this data, all four dialects give the same rows and the same nullability.';
}

/** Dialects that depart in one way at one place share a sentence. */
function sentencesFor(
  own: DialectName,
  found: readonly (readonly [DialectName, Finding])[],
): Portability['partings'] {
  const groups = new Map<string, (Parting & { dialect: DialectName })[]>();
  for (const [dialect, { partings }] of found) {
    for (const parting of partings) addTo(groups, JSON.stringify(parting), { ...parting, dialect });
  }
  return [...groups.values()]
    .map((group) => {
      const [{ sql, span, first, second }] = group;
      const others = titled([...new Set(group.map(({ dialect }) => dialect))]);
      return { sql, span, sentence: `${first} in ${TITLES[own]}, but ${second} in ${others}.` };
    })
    .sort((a, b) => a.span.start - b.span.start)
    .slice(0, MOST_PARTINGS);
}

interface Trip {
  readonly dialect: DialectName;
  readonly run: Attempt;
  readonly respeltSetup?: string;
}

function tripTo(dialect: DialectName, loaded: Setup, { query, options }: Scenario): Trip {
  const setup = setupIn(dialect, loaded, options);
  if (setup instanceof SqlError) {
    return {
      dialect,
      run: new SqlError('unsupported', `The tables do not load. ${setup.message}`),
    };
  }
  const respeltSetup = setup.text === loaded.text ? undefined : setup.text;
  const run = runOn(setup, query, options);
  const lacked = run instanceof SqlError ? [] : foreignForms(dialect, run);
  if (lacked.length === 0) return { dialect, run, respeltSetup };
  const refusal = new SqlError('syntax', `${TITLES[dialect]} has no ${lacked.join(', and no ')}.`);
  return { dialect, run: refusal, respeltSetup };
}

/** Throws SqlError where the setup fails in its own dialect. */
export function portabilityOf(scenario: Scenario, { loadSetup }: Playground): Portability {
  const loaded = loadSetup(scenario.setup, scenario.options);
  const { dialect: own = 'postgres' } = scenario.options;
  const trips = [own, ...DIALECT_NAMES.filter((dialect) => dialect !== own)].map((dialect) =>
    tripTo(dialect, loaded, scenario),
  );
  const findings = trips.map(
    ({ dialect, run }) => [dialect, compare(scenario.query, trips[0].run, run)] as const,
  );
  const answers = trips.map(({ run, ...trip }, i): DialectAnswer => {
    const [, { standing, remarks = [] }] = findings[i];
    return { ...trip, standing, remarks, outcome: shownOutcome(run) };
  });
  return { headline: headlineOf(answers), answers, partings: sentencesFor(own, findings) };
}
