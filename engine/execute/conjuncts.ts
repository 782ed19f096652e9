/** Testing several conditions at once. */
import { recovering } from '../base/error.ts';
import { canFail } from '../facts/failure.ts';
import type { Expr } from '../plan/expression.ts';
import { subqueriesIn } from '../plan/traverse.ts';
import type { Compiler, Test } from './compiler.ts';

/** What can fail comes last, in its written order, so it sees only rows that passed the rest. */
export function inSafeOrder(conjuncts: readonly Expr[]): Expr[] {
  const rank = (conjunct: Expr): number => {
    if (canFail(conjunct)) return 2;
    return subqueriesIn(conjunct).length > 0 ? 1 : 0;
  };
  return conjuncts.toSorted((a, b) => rank(a) - rank(b));
}

/** An `early` test lets a row through when it fails, for the same test in its own place to judge. */
export function testAll(compiler: Compiler, conjuncts: readonly Expr[], early = false): Test {
  const tests = inSafeOrder(conjuncts).map((conjunct) => {
    const test = compiler.test(conjunct);
    return early && canFail(conjunct) ? recovering(test, true) : test;
  });
  if (tests.length === 1) return tests[0];
  return () => {
    for (const test of tests) if (!test()) return false;
    return true;
  };
}
