/** Tries the bucketed semi join rule on each use of a mark, with each kind of probe and build side. */
import type { Analysis, Options, Scenario } from '../database/report.ts';
import { guardKey } from '../optimize/rule.ts';
import {
  bucketedSemiJoinToLeftJoin as rule,
  markSurvives,
} from '../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import type { Cell } from '../types/type.ts';
import { createPlayground, type Playground } from './playground.ts';

export interface MatrixRequest {
  /** These choose the guard. */
  readonly options: Options;
  readonly position: 'condition' | 'value';
  /** `strict` declares a key NOT NULL wherever the case has no NULL in it. */
  readonly keys: 'strict' | 'nullable';
}

interface Keys {
  readonly probe: Cell;
  readonly build: readonly Cell[];
}

export interface MatrixCase extends Keys {
  readonly probeNullable: boolean;
  readonly buildNullable: boolean;
  /** The mark itself: as SQL defines it, and as the left join computes it. */
  readonly mark: Readonly<{ right: Cell; rewritten: Cell }>;
}

export interface MatrixCell {
  /** `unmatched`: another rule removed the subquery first. */
  readonly outcome: 'held-back' | 'safe' | 'wrong' | 'unmatched';
  readonly scenario: Scenario;
}

export interface MarkMatrix {
  readonly cases: readonly MatrixCase[];
  /** A cell for each case. */
  readonly rows: readonly Readonly<{ use: string; cells: readonly MatrixCell[] }>[];
}

/** `S` is the mark, and `x` a boolean that takes each of its three values. */
const USES = [
  'S',
  'S AND x',
  'S OR x',
  'NOT NOT S',
  'S = true',
  'CASE WHEN x THEN S ELSE false END',
  'COALESCE(S, false)',
  'NOT COALESCE(S, false)',
  'S IS TRUE',
  'S IS NOT TRUE',
  'CASE WHEN S THEN true ELSE false END',
  'NOT S',
  'NOT (S AND x)',
  'NOT (S OR x)',
  'COALESCE(S, true)',
  'COALESCE(S, x)',
  'COALESCE(NOT S, false)',
  'S IS NULL',
  'S IS NOT NULL',
  'S IS FALSE',
  'S = false',
  'S = x',
  'CASE WHEN NOT S THEN true ELSE false END',
];

const MARK = '(k IN (SELECT k FROM build))';

const CASES: readonly Keys[] = [
  { probe: '1', build: [] },
  { probe: '1', build: ['1'] },
  { probe: '1', build: ['2'] },
  { probe: '1', build: ['1', null] },
  { probe: '1', build: ['2', null] },
  { probe: null, build: [] },
  { probe: null, build: ['2'] },
  { probe: null, build: ['2', null] },
];

function tableSql(name: string, columns: string, rows: readonly string[]): string {
  const create = `CREATE TABLE ${name} (${columns})
  WITH (bucketed_by = ARRAY['k'], bucket_count = 4);\n`;
  if (rows.length === 0) return create;
  return `${create}INSERT INTO ${name} VALUES ${rows.map((row) => `(${row})`).join(', ')};\n`;
}

function setupOf({ probe, build, probeNullable, buildNullable }: Omit<MatrixCase, 'mark'>): string {
  const key = (nullable: boolean): string => (nullable ? 'k INT' : 'k INT NOT NULL');
  const literal = (cell: Cell): string => cell ?? 'NULL';
  const probeRows = ['true', 'false', 'NULL'].map((x) => `${literal(probe)}, ${x}`);
  return [
    tableSql('probe', `${key(probeNullable)}, x BOOLEAN`, probeRows),
    tableSql('build', key(buildNullable), build.map(literal)),
  ].join('\n');
}

function queryOf(use: string, position: MatrixRequest['position']): string {
  const expression = use.replace(/\bS\b/, MARK);
  return position === 'condition'
    ? `SELECT k, x\nFROM probe\nWHERE ${expression}`
    : `SELECT k, x,\n  ${expression} AS answer\nFROM probe`;
}

function analyse(playground: Playground, scenario: Scenario): Analysis {
  const report = playground.report(scenario);
  if (report.verdict === 'error') throw new Error(report.problem.message);
  return report;
}

function outcomeOf({ verdict, steps, heldBack }: Analysis): MatrixCell['outcome'] {
  if (verdict === 'different') return 'wrong';
  if (steps.some((step) => step.rule === rule.id)) return 'safe';
  return heldBack.some((held) => held.rule === rule.id) ? 'held-back' : 'unmatched';
}

function markOn(playground: Playground, setup: string): MatrixCase['mark'] {
  const { original, optimized } = analyse(playground, {
    setup,
    query: `SELECT ${MARK} FROM probe`,
    options: { disabledGuards: [guardKey(rule, markSurvives)] },
  });
  return { right: original.rows[0][0], rewritten: optimized.rows[0][0] };
}

export function markMatrix({ options, position, keys }: MatrixRequest): MarkMatrix {
  const playground = createPlayground();
  // Case by case, since the playground keeps only the last setup loaded.
  const columns = CASES.map(({ probe, build }) => {
    const declared = {
      probe,
      build,
      probeNullable: keys === 'nullable' || probe === null,
      buildNullable: keys === 'nullable' || build.includes(null),
    };
    const setup = setupOf(declared);
    const cells = USES.map((use) => {
      const scenario = { setup, query: queryOf(use, position), options };
      return { outcome: outcomeOf(analyse(playground, scenario)), scenario };
    });
    return { heading: { ...declared, mark: markOn(playground, setup) }, cells };
  });
  return {
    cases: columns.map(({ heading }) => heading),
    rows: USES.map((use, row) => ({ use, cells: columns.map(({ cells }) => cells[row]) })),
  };
}
