/** Joins. One variable says that a side is padded, so its columns are NULL together. */
import { conjunctsOf } from '../../plan/build.ts';
import type { Column } from '../../plan/expression.ts';
import { emitsSide, pads, padsBoth } from '../../plan/joins.ts';
import { lazily } from '../../plan/memo.ts';
import type { Join, PlanNode } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { deferred, neverNull, type Nullability } from '../fact.ts';
import { joinName } from '../joinName.ts';
import { all, any, implies, not, variable, type Formula } from '../logic/formula.ts';
import { kindAmong, onlyWhen, rulingOut, type Given, type Premise } from './given.ts';
import { sureMatch } from './matches.ts';
import { passing, type Rows, type Scope, type Values } from './rows.ts';
import { distinct, type SymbolicValue } from './value.ts';

interface Padding {
  readonly join: Join;
  readonly side: PlanNode;
  readonly isPadded: Formula;
}

function paddedValue(column: Column, { join, isPadded }: Padding, scope: Scope): SymbolicValue {
  const value = scope.column(column);
  const unpadded = deferred(() => scope.given.factOf(value));
  const ruling = scope.rules.padded(unpadded, join, column);
  if (!ruling.nullable) return distinct({ ...value, isNull: false, reason: () => ruling });
  const reason = (given: Given): Nullability => {
    const premises = given.refutation(isPadded);
    if (!premises) return ruling;
    const own = unpadded.nullable ? given.factOf(value) : unpadded;
    // Where a filter drops the column's own NULLs, it goes without saying that it drops padding.
    const isFiltered = unpadded.nullable && own.kind === 'filtered';
    if (own.nullable || isFiltered || premises.length === 0) return own;
    return neverNull(
      kindAmong(premises) === 'filtered' ? 'matched' : kindAmong(premises),
      () =>
        say`${rulingOut(premises)} padding by ${joinName(join)}, and without padding it is never NULL`,
      own,
    );
  };
  return distinct({ ...value, isNull: any([isPadded, value.isNull]), reason });
}

/** A side's own premises hold where it is not padded, and it is not padded where it must match. */
function premisesOf({ join, side, isPadded }: Padding, scope: Scope): readonly Premise[] {
  const premises = onlyWhen(not(isPadded), scope.rowsOf(side).premises());
  const sure = isPadded && sureMatch(side, conjunctsOf(join.on), scope);
  if (!sure) return premises;
  const source = sure.source ?? (() => say`the row that its subquery always has`);
  return [...premises, { ...sure, holds: implies(sure.holds, not(isPadded)), source }];
}

function valuesOf(padding: Padding, scope: Scope): Values {
  const { values } = scope.rowsOf(padding.side);
  if (!padding.isPadded) return values;
  return new Map([...values.keys()].map((column) => [column, paddedValue(column, padding, scope)]));
}

/** `scope` sees both sides, as the join's condition does. */
export function joinRows(join: Join, scope: Scope): Rows {
  const { type, on } = join;
  if (type === 'anti') return scope.rowsOf(join.left);
  const padsLeft = pads(join, 'left') && variable();
  const padsRight = pads(join, 'right') && variable();
  const left: Padding = { join, side: join.left, isPadded: padsLeft };
  const right: Padding = { join, side: join.right, isPadded: padsRight };
  const neverBoth: Premise = {
    holds: not(all([padsLeft, padsRight])),
    kind: 'full join',
    source: () => say`${joinName(join)}, which pads one side of a row at most,`,
  };
  const premises = lazily(() => [
    ...premisesOf(left, scope),
    ...premisesOf(right, scope),
    ...(padsBoth(join) ? [neverBoth] : []),
    ...onlyWhen(not(any([padsLeft, padsRight])), passing(on, 'join condition', scope)),
  ]);
  const emitted = emitsSide(join, 'right') ? [left, right] : [left];
  return { values: new Map(emitted.flatMap((side) => [...valuesOf(side, scope)])), premises };
}
