/** Pairs of plans that are nearly the same, and often not quite. */
import { unlessFailing } from '../../base/error.ts';
import { settingsFor, type Switches } from '../../bugs/settings.ts';
import { planOf } from '../../database/counterexample.ts';
import type { Contest } from '../../judge/judge.ts';
import { optimize } from '../../optimize/driver.ts';
import type { Plan } from '../../plan/node.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Dice } from '../generator/dice.ts';
import { unsoundSwitches } from '../generator/switches.ts';

/** Any phrase of a group may stand for another. The empty one only ever takes a phrase away. */
const SWAPS: readonly (readonly string[])[] = [
  ['=', '<>', '<', '<=', '>', '>=', 'IS DISTINCT FROM', 'IS NOT DISTINCT FROM'],
  ['+', '-', '*', '/', '%'],
  ['AND', 'OR'],
  ['NOT', ''],
  ['DISTINCT', ''],
  ['SELECT', 'SELECT DISTINCT'],
  ['IS NULL', 'IS NOT NULL'],
  ['IS TRUE', 'IS NOT FALSE', 'IS FALSE', 'IS NOT TRUE', ''],
  ['IN', 'NOT IN'],
  ['ANY', 'ALL'],
  ['TRUE', 'FALSE', 'NULL'],
  ['0', '1', '2', '3', 'NULL'],
  ['JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN'],
  ['UNION', 'UNION ALL', 'INTERSECT', 'INTERSECT ALL', 'EXCEPT', 'EXCEPT ALL'],
  ['DESC', ''],
  ['NULLS FIRST', 'NULLS LAST', ''],
  ['ROWS', 'RANGE', 'GROUPS'],
  ['PRECEDING', 'FOLLOWING'],
  ['ROLLUP', 'CUBE'],
  ['min', 'max', 'sum', 'avg', 'count'],
  ['bool_and', 'bool_or'],
  ['coalesce', 'nullif', 'least', 'greatest'],
  ['row_number', 'rank', 'dense_rank'],
  ['lag', 'lead', 'first_value', 'last_value'],
];

function placesOf(phrases: readonly string[], query: string): RegExpExecArray[] {
  const spellings = phrases
    .filter((phrase) => phrase !== '')
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[+*]/, '\\$&'));
  return [...query.matchAll(new RegExp(`(?<=^|[ (])(?:${spellings.join('|')})(?=$|[ (),])`, 'gi'))];
}

/** With one phrase changed. It need not be valid. */
function mutated(query: string, dice: Dice): string {
  const phrases = dice.pick(SWAPS.filter((group) => placesOf(group, query).length > 0));
  const { 0: old, index } = dice.pick(placesOf(phrases, query));
  const phrase = dice.pick(phrases.filter((each) => each.toLowerCase() !== old.toLowerCase()));
  return query.slice(0, index) + phrase + query.slice(index + old.length);
}

export interface Mutant {
  readonly contest: Contest;
  /** The other query, or the step and the switches under which it was taken. */
  readonly origin: string;
}

const MOST_TRIES = 10;

function byEditing(setup: Setup, query: string, left: Plan, dice: Dice): Mutant | undefined {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const origin = mutated(query, dice);
    const right = unlessFailing(() => planOf(setup, origin));
    if (right) {
      return { contest: { left, right }, origin };
    }
  }
  return undefined;
}

/** The first step that goes against a guard, or else the last, where a bug may have had a say. */
function byOptimizing(left: Plan, switches: Switches): Mutant | undefined {
  const steps = optimize(left, settingsFor(switches)).steps.filter(({ failure }) => !failure);
  const step =
    steps.find(({ guards }) => guards.some(({ violation }) => violation)) ??
    (switches.bugs?.length ? steps.at(-1) : undefined);
  return (
    step && {
      contest: { left, right: step.after, leftIs: 'written' },
      origin: `-- Step ${steps.indexOf(step) + 1} under ${JSON.stringify(switches)}`,
    }
  );
}

export function mutantOf(setup: Setup, query: string, dice: Dice): Mutant | undefined {
  const plan = planOf(setup, query);
  const step = dice.maybe(0.3, () => byOptimizing(plan, unsoundSwitches(dice)));
  return step ?? byEditing(setup, query, plan, dice);
}
