/** Looks for a witness by running the rule, with plain expressions in the place of its functions. */
import { unlessFailing } from '../../base/error.ts';
import { constantValue } from '../../execute/constant.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { Search, type Finding, type SearchOptions } from '../../search/search.ts';
import { ofKind, type Condition } from '../../userRules/conditions.ts';
import type { ReadRule } from '../../userRules/read.ts';
import type { Suspicion } from '../proof.ts';
import { combinations, plainBodies, supposedBody, type Bodies } from './bodies.ts';
import { callablesIn } from './candidates.ts';
import { staged, type Staged, type Witness } from './witness.ts';

export interface Effort {
  /** How many choices of bodies to try. They share the databases. */
  readonly choices: number;
  readonly databases: number;
}

export const GLANCE: Effort = { choices: 10, databases: 300 };
export const THOROUGH: Effort = { choices: 50, databases: 2000 };

export interface Hunt {
  readonly witness?: Witness;
  /** How many databases both sides answered on. */
  readonly databases: number;
  /** The error of a run in which `to` failed and `from` did not. */
  readonly newFailure?: string;
}

function witnessOf(
  { inserts, tables }: Finding,
  conditions: readonly Condition[],
  bodies: Bodies,
): Witness {
  return { conditions, bodies, inserts, tables };
}

/** The values that were chosen break a condition, so no rows can show anything. */
function isRuledOut({ premise, contest: { left } }: Staged): boolean {
  if (premise === undefined || left.root.kind !== 'filter') return false;
  return conjunctsOf(left.root.condition)
    .map(constantValue)
    .some((value) => value === false || value === null);
}

function stagings(
  rule: ReadRule,
  conditions: readonly Condition[],
  most: number,
): [Bodies, Staged][] {
  const strictNames = ofKind(conditions, 'strict').map(({ name }) => name);
  const choices = callablesIn(rule).map(
    (callable) => [callable, plainBodies(callable, strictNames.includes(callable.name))] as const,
  );
  const found: [Bodies, Staged][] = [];
  let tried = 0;
  for (const bodies of combinations(new Map(choices))) {
    // A body may not suit its types, as `<` does not suit JSON.
    const stage = unlessFailing(() => staged(rule, conditions, bodies));
    if (stage && !isRuledOut(stage)) found.push([bodies, stage]);
    if (found.length === most || ++tried === 4 * most) break;
  }
  return found;
}

export function hunt(rule: ReadRule, conditions: readonly Condition[], effort: Effort): Hunt {
  const stages = stagings(rule, conditions, effort.choices);
  const options: SearchOptions = { databases: Math.ceil(effort.databases / stages.length) };
  let databases = 0;
  let newFailure: string | undefined;
  for (const [bodies, { loaded, contest }] of stages) {
    const { counterexample, failure, ...progress } = new Search(loaded, contest, options).run();
    databases += progress.databases;
    if (counterexample) {
      return { databases, witness: witnessOf(counterexample, conditions, bodies) };
    }
    // A body of ours may be what fails.
    const isOwn = bodies.size === 0 && failure?.kind === 'error' && failure.side === 'right';
    if (isOwn) newFailure = failure.message;
  }
  return { databases, newFailure };
}

/** Writes out the functions that the solver supposed, and runs them on its rows. */
export function followUp(
  rule: ReadRule,
  conditions: readonly Condition[],
  { inserts, calls }: Suspicion,
): Witness | undefined {
  return unlessFailing(() => {
    const bodies = new Map(callablesIn(rule).map((each) => [each, supposedBody(each, calls)]));
    const { loaded, contest } = staged(rule, conditions, bodies, inserts);
    const { counterexample } = new Search(loaded, contest, { shrinksOwnData: true }).run();
    return counterexample && witnessOf(counterexample, conditions, bodies);
  });
}
