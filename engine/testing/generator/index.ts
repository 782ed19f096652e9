/** Seeded cases for property tests: a schema, NULL-heavy rows and a query. */
import type { Switches } from '../../bugs/settings.ts';
import { writeCondition } from './conditions.ts';
import { Dice, type Roll } from './dice.ts';
import { writeQuery, writeScalarQuery } from './queries.ts';
import type { Writer } from './scope.ts';
import { soundSwitches, unsoundSwitches } from './switches.ts';
import { LARGEST_INT } from './kinds.ts';
import { anyKind, generateTables } from './tables.ts';
import { writeValue } from './values.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Neighbouring cases share their tables, which spares the real engine from making them each time. */
const CASES_PER_SETUP = 8;

export interface Case {
  readonly vocabulary: Vocabulary;
  readonly setup: string;
  readonly query: string;
  /** Nothing, where the query uses what the real engine lacks. */
  readonly engineSetup?: string;
  /** Whether the query fails may rest on the order of evaluation, which SQL leaves open. */
  readonly mayFail: boolean;
  /** Some rules off, which must leave the answer as it is. */
  readonly fewerRules?: Switches;
  /** Bugs on and guards off, which may change the answer. */
  readonly unsound?: Switches;
  /** The choices that made the tables, the query and the switches. */
  readonly rolls: readonly [Roll[], Roll[], Roll[]];
}

/** Without seeds, it makes the case that the rolls describe. */
export function caseFrom(
  rolls: Case['rolls'],
  vocabulary: Vocabulary,
  seeds: readonly number[] = [],
): Case {
  const { dialect, respell = (sql: string) => sql } = vocabulary;
  const { named, setup, engineSetup } = generateTables(new Dice(rolls[0], seeds.at(0)), vocabulary);
  const dice = new Dice(rolls[1], seeds.at(1));
  let names = 0;
  const writer: Writer = {
    vocabulary,
    value: writeValue,
    condition: writeCondition,
    query: writeQuery,
    scalarQuery: writeScalarQuery,
    newName: (prefix) => `${prefix}${++names}`,
    columnTwins: dialect ? [] : ['"Id"', '"B"', '"A"'],
    tableTwins: dialect ? [] : ['"U"', '"T"'],
    mayFail: false,
    isPortable: true,
  };
  const kinds = dice.several(1, 3, 0.55, () =>
    dice.chance(0.15) ? 'boolean' : anyKind(dice, vocabulary),
  );
  const [queryDepth, depth] = [dice.pick([1, 1, 2]), dice.pick([1, 2])];
  const query = writeQuery(kinds, { dice, writer, named, terms: [], outer: [], queryDepth, depth });
  const switching = new Dice(rolls[2], seeds.at(2));
  return {
    vocabulary,
    setup: respell(setup),
    query: respell(query),
    engineSetup: writer.isPortable ? respell(engineSetup) : undefined,
    // Other engines skip other work than PostgreSQL, so they may never meet an overflow.
    mayFail: writer.mayFail || (dialect !== undefined && setup.includes(LARGEST_INT)),
    fewerRules: switching.maybe(0.3, () => soundSwitches(switching)),
    unsound: switching.maybe(0.25, () => unsoundSwitches(switching)),
    rolls,
  };
}

/** The same seed and index always give the same case. */
export function generateCase(seed: number, index: number, vocabulary: Vocabulary = {}): Case {
  const numbers = [Math.floor(index / CASES_PER_SETUP), index, index];
  const first = Math.imul(seed, 0x9e3779b1);
  const seeds = numbers.map((number, i) => (first + 3 * number + i) | 0);
  return caseFrom([[], [], []], vocabulary, seeds);
}
