import { castsImplicitly } from '../types/casts.ts';
import { DOUBLE, TEXT, TIMESTAMPTZ, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';

interface Overload {
  readonly params: readonly SqlType[];
}

const PREFERRED: ReadonlySet<SqlType> = new Set([DOUBLE, TEXT, TIMESTAMPTZ]);

export const isOperator = (name: string): boolean => !/^\w/.test(name);

function isPreferredFor(param: SqlType, argument: SqlType): boolean {
  return param === argument || (PREFERRED.has(param) && param.category === argument.category);
}

/** The candidates for which the most parameters pass the test. */
function keepBest<T extends Overload>(
  candidates: readonly T[],
  passes: (param: SqlType, index: number) => boolean,
): T[] {
  const scores = candidates.map(({ params }) => params.filter(passes).length);
  const best = Math.max(...scores);
  return candidates.filter((_, index) => scores[index] === best);
}

/**
 * PostgreSQL's choice among overloads: exact types first, then the preferred type of each family,
 * with text first for an unknown argument. Where it would call the choice ambiguous, as for
 * `sum(NULL)`, the overload that is listed first wins.
 */
export function chooseOverload<T extends Overload>(
  name: string,
  overloads: readonly T[],
  argTypes: readonly SqlType[],
): T | undefined {
  let candidates = overloads.filter(
    ({ params }) =>
      params.length === argTypes.length &&
      params.every((param, index) => castsImplicitly(argTypes[index], param)),
  );
  if (candidates.length <= 1) return candidates[0];

  const known = argTypes.find((type) => type !== UNKNOWN_TYPE);
  if (isOperator(name) && argTypes.includes(UNKNOWN_TYPE)) {
    const alike = candidates.find(({ params }) => params.every((param) => param === known));
    if (alike !== undefined) return alike;
  }
  const isUnknown = (index: number): boolean => argTypes[index] === UNKNOWN_TYPE;
  candidates = keepBest(candidates, (param, index) => param === argTypes[index]);
  candidates = keepBest(
    candidates,
    (param, index) => !isUnknown(index) && isPreferredFor(param, argTypes[index]),
  );
  candidates = keepBest(candidates, (param, index) => isUnknown(index) && param === TEXT);
  candidates = keepBest(candidates, (param, index) => isUnknown(index) && PREFERRED.has(param));
  return keepBest(candidates, (param) => param === known)[0];
}
