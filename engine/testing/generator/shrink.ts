/** Makes a failing case smaller by simplifying its choices while it still fails. */
import type { Roll } from './dice.ts';
import { caseFrom, type Case } from './index.ts';

const MOST_TRIES = 2000;

const allOf = (rolls: readonly Roll[]): Roll[] =>
  rolls.flatMap((roll) => [roll, ...allOf(roll.within)]);

function sizeOf({ setup, query, fewerRules, unsound }: Case): number {
  return JSON.stringify([setup, query, fewerRules, unsound]).length;
}

/** The simplest choice, or one of its own parts in its place. */
function simpler({ value, within }: Roll): Roll[] {
  const parts = allOf(within).filter((part) => part.within.length > 0);
  const simplest = value === 0 && within.length === 0 ? [] : [{ value: 0, within: [] }];
  return [...simplest, ...parts.slice(0, 12)];
}

export async function shrink(start: Case, fails: (each: Case) => Promise<boolean>): Promise<Case> {
  let best = start;
  let tries = 0;
  for (let before: Case | undefined; before !== best;) {
    before = best;
    for (const part of [2, 1, 0]) {
      for (let at = 0; at < allOf(best.rolls[part]).length && tries < MOST_TRIES; at++) {
        for (const replacement of simpler(allOf(best.rolls[part])[at])) {
          const rolls = structuredClone(best.rolls);
          Object.assign(allOf(rolls[part])[at], structuredClone(replacement));
          const candidate = caseFrom(rolls, best.vocabulary);
          if (sizeOf(candidate) >= sizeOf(best)) continue;
          tries++;
          if (!(await fails(candidate))) continue;
          best = candidate;
          break;
        }
      }
    }
  }
  return best;
}
