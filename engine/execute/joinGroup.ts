/** Filters and the inner joins under them, run as one, in the steps that `placement.ts` chose. */
import type { Filter, Join } from '../plan/node.ts';
import { buildFor, isRead } from './buildSide.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { eachMatch } from './join.ts';
import { HashIndex } from './hashIndex.ts';
import { joinStepsOf, loneStepOf, type JoinStep } from './placement.ts';

function compileStep(
  compiler: Compiler,
  { input, conjuncts, isKept }: JoinStep,
  early: boolean,
  needed: Needed,
  emit: Emit,
): Producer {
  if (isKept) {
    const { side, rest } = buildFor(compiler, input, needed, conjuncts);
    const loads = isRead(input, needed);
    return eachMatch(new HashIndex(compiler, side, rest, { early, loads }), emit);
  }
  if (conjuncts.length === 0) return compiler.node(input, needed, emit);
  const test = testAll(compiler, conjuncts, early);
  return compiler.node(input, needing(needed, conjuncts), () => !test() || emit());
}

export function compileJoinGroup(
  compiler: Compiler,
  top: Filter | Join,
  needed: Needed,
  emit: Emit,
): Producer {
  const steps = top.kind === 'filter' && !compiler.fuses ? [loneStepOf(top)] : joinStepsOf(top);
  let next = emit;
  let wanted = needed;
  for (const step of steps.toReversed()) {
    next = compileStep(compiler, step, step !== steps.at(-1), wanted, next);
    wanted = needing(wanted, step.conjuncts);
  }
  return next;
}
