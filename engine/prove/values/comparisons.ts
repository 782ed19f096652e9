/** Comparisons and connectives in three-valued logic. */
import { isNullSafe, type CompareOperator } from '../../plan/expression.ts';
import { BOOLEAN, OPAQUE } from '../../types/index.ts';
import { all, and, any, not, or } from '../smt/logic.ts';
import { NO, type Term } from '../smt/term.ts';
import { functionOf } from './approximate.ts';
import { areAlike, areEqual, isFalse, isLess, isTrue, plain, type Symbolic } from './symbolic.ts';

/** Values of no known type may be of unlike types, so no comparison of them follows from another. */
function holds(relation: '=' | '<', a: Symbolic, b: Symbolic): Term {
  if (a.type !== OPAQUE) return relation === '=' ? areEqual(a, b) : isLess(a, b);
  const related = (...cells: Symbolic[]): Term =>
    functionOf(
      relation,
      cells.map((cell) => ({ ...cell, isNull: NO })),
    )('truth', 'Bool');
  return relation === '=' ? and(related(a, b), related(b, a)) : related(a, b);
}

function ofValues(operator: CompareOperator, a: Symbolic, b: Symbolic): Term {
  switch (operator) {
    case '=':
      return holds('=', a, b);
    case '<>':
      return not(holds('=', a, b));
    case '<':
      return holds('<', a, b);
    case '>':
      return holds('<', b, a);
    case '<=':
      return not(holds('<', b, a));
    case '>=':
      return not(holds('<', a, b));
    case 'IS NOT DISTINCT FROM':
      return areAlike(a, b);
    case 'IS DISTINCT FROM':
      return not(areAlike(a, b));
  }
}

export function compared(operator: CompareOperator, a: Symbolic, b: Symbolic): Symbolic {
  const isNull = isNullSafe(operator) ? NO : or(a.isNull, b.isNull);
  const fails = and(not(isNull), or(a.fails, b.fails));
  return { ...plain(BOOLEAN, ofValues(operator, a, b), isNull), fails };
}

export function negation(cell: Symbolic): Symbolic {
  return { ...cell, value: not(cell.value) };
}

/** An engine may take the operands in any order, so one that fails is forgiven beside a FALSE. */
export function conjunction(cells: readonly Symbolic[]): Symbolic {
  const isRefuted = any(cells.map(isFalse));
  const isNull = and(not(isRefuted), any(cells.map((cell) => cell.isNull)));
  const mayHold = all(cells.map((cell) => or(cell.fails, isTrue(cell))));
  const fails = and(any(cells.map((cell) => cell.fails)), mayHold);
  return { ...plain(BOOLEAN, all(cells.map(isTrue)), isNull), fails };
}

export function disjunction(cells: readonly Symbolic[]): Symbolic {
  return negation(conjunction(cells.map(negation)));
}
