/** GROUP BY. The row that stands for the input is the one that the group's keys were taken from. */
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import { lazily } from '../../plan/memo.ts';
import type { Aggregate, AggregateCall, GroupingCall, PlanNode } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { deferred, neverNull, type Nullability } from '../fact.ts';
import { all, any, implies, not, variable, type Formula } from '../logic/formula.ts';
import { contentOf, MOST_CONSTANTS } from './content.ts';
import { onlyWhen, type Given, type Premise } from './given.ts';
import { hasRow, sureMatch } from './matches.ts';
import { assignedValue, type Rows, type Scope } from './rows.ts';
import { Group } from './tallies.ts';
import { distinct, ruledBy, type Reason, type SymbolicValue } from './value.ts';

interface Key {
  readonly column: Column;
  readonly input: SymbolicValue;
  /** That the row's grouping set leaves it out. */
  readonly isLeftOut: Formula;
}

function keyValue({ column, input, isLeftOut }: Key, node: Aggregate, scope: Scope): SymbolicValue {
  if (!isLeftOut) return input;
  const grouped = deferred(() => scope.given.factOf(input));
  const ruling = scope.rules.groupingKey(grouped, column, node);
  const reason = (given: Given): Nullability => {
    if (given.allows(isLeftOut)) return ruling;
    const own = given.factOf(input);
    if (own.nullable || own.kind === 'filtered') return own;
    return neverNull(
      'grouped',
      () =>
        say`the rows of grouping sets that leave it out are gone, and in others it is never NULL`,
      own,
    );
  };
  const { content, stored } = input;
  return ruledBy(ruling, { isNull: any([isLeftOut, input.isNull]), content, stored, reason });
}

function groupingValue(call: GroupingCall, keys: readonly Key[]): SymbolicValue {
  const bits = call.keys
    .map((column) => keys.find((key) => key.column === column)?.isLeftOut ?? false)
    .toReversed();
  const length = Math.min(2 ** bits.length, MOST_CONSTANTS);
  const constants = Array.from({ length }, (_, value) => ({
    when: all(bits.map((bit, i) => ((value >> i) & 1 ? bit : not(bit)))),
    value,
  }));
  return distinct({
    isNull: false,
    content: contentOf(call.column.type, constants),
    reason: () => neverNull('operator', () => say`GROUPING always gives a number`),
  });
}

/** The row belongs to one of the sets, and only the set of no keys can be of no rows. */
function setPremises({ sets }: Aggregate, keys: readonly Key[], isEmpty: Formula): Premise[] {
  if (!sets) return [];
  const isOf = (set: readonly Column[]): Formula =>
    all(keys.map(({ column, isLeftOut }) => (set.includes(column) ? not(isLeftOut) : isLeftOut)));
  const isOfSome = sets.length > MOST_CONSTANTS || any(sets.map(isOf));
  const holds = all([isOfSome, implies(isEmpty, isOf([]))]);
  return [{ holds, kind: 'grouped', source: () => say`the choice of grouping sets` }];
}

/** Whether a correlated input has rows tells of the outer row too, which sees none of its premises. */
function hasNoRow(input: PlanNode, scope: Scope): Formula {
  const isCorrelated = outerColumnsOf(input).length > 0;
  if (isCorrelated) return not(hasRow(input, scope));
  return all([variable(), not(sureMatch(input, [], scope)?.holds ?? false)]);
}

export function aggregateRows(node: Aggregate, scope: Scope): Rows {
  const hasEmptySet = (node.sets ?? [node.keys]).some((set) => set.length === 0);
  const isEmpty = hasEmptySet && hasNoRow(node.input, scope);
  const group = new Group(scope, isEmpty, true);
  const keys = node.keys.map((key): Key => {
    const isOptional = node.sets?.some((set) => !set.includes(key.column)) ?? false;
    const input = assignedValue(key, scope);
    return { column: key.column, input, isLeftOut: isOptional && variable() };
  });
  const callValue = (call: AggregateCall): SymbolicValue => {
    const args = call.args.map(scope.valueOf);
    const ruling = (given: Given, mayBeEmpty: boolean): Nullability =>
      scope.rules.aggregate(
        args.map((arg) => given.factOf(arg)),
        call,
        mayBeEmpty,
      );
    const reason: Reason = (given) => ruling(given, given.allows(isEmpty));
    return ruledBy(ruling(scope.given, isEmpty !== false), group.meaningOf(call, call.fn, reason));
  };
  const values = new Map([
    ...keys.map((key) => [key.column, keyValue(key, node, scope)] as const),
    ...node.calls.map((call) => [call.column, callValue(call)] as const),
    ...node.groupings.map((call) => [call.column, groupingValue(call, keys)] as const),
  ]);
  const keyPremises = ({ input, isLeftOut }: Key): Premise[] =>
    input.isNull ? group.whereCounted(not(input.isNull), any([isLeftOut, not(input.isNull)])) : [];
  const premises = lazily(() => [
    ...onlyWhen(not(isEmpty), scope.rowsOf(node.input).premises()),
    ...setPremises(node, keys, isEmpty),
    ...group.premises(),
    ...keys.slice(0, MOST_CONSTANTS).flatMap(keyPremises),
  ]);
  return { values, premises };
}
