/** A partition's bound as a condition on its rows. None of these conditions is ever UNKNOWN. */
import type { RangeEnd } from '../sql/alterSyntax.ts';
import type { ComparisonOperator, Expression } from '../sql/syntax.ts';
import { ancestorsOf } from './family.ts';
import type { Table } from './table.ts';

function combined(kind: 'and' | 'or', operands: readonly Expression[]): Expression {
  return operands.length === 1 ? operands[0] : { kind, operands, span: operands[0].span };
}

function nullTest(operand: Expression, negated: boolean): Expression {
  return { kind: 'is', operand, test: 'null', negated, span: operand.span };
}

/** Compares column by column, as rows are compared. A range takes in its start, and not its end. */
function rangeTest(key: readonly Expression[], end: RangeEnd, isStart: boolean): Expression[] {
  const { values, rest } = end;
  const compare = (operator: ComparisonOperator, at: number): Expression => {
    return { kind: 'comparison', operator, left: key[at], right: values[at], span: key[at].span };
  };
  const strict = isStart ? '>' : '<';
  const takesInTie = isStart ? rest !== 'maxvalue' : rest === 'maxvalue';
  const ways = values.map((_, at) => {
    const ties = values.slice(0, at).map((_value, before) => compare('=', before));
    const isLoose = at === values.length - 1 && takesInTie;
    return combined('and', [...ties, compare(isLoose ? `${strict}=` : strict, at)]);
  });
  return ways.length > 0 ? [combined('or', ways)] : [];
}

function listTest(key: Expression, values: readonly Expression[]): Expression {
  const items = values.filter(({ kind }) => kind !== 'null');
  if (items.length === 0) return nullTest(key, false);
  const listed: Expression = {
    kind: 'inList',
    operand: key,
    items,
    negated: false,
    span: key.span,
  };
  return items.length < values.length
    ? combined('or', [nullTest(key, false), listed])
    : combined('and', [nullTest(key, true), listed]);
}

/** Nothing for a hash partition, whose rows we cannot tell, and for a table that is no partition. */
export function boundOf({ definition: { bound, parents } }: Table): Expression | undefined {
  const key = parents.at(0)?.definition.partitionKey;
  if (!bound || !key || bound.kind === 'hash') return undefined;
  if (bound.kind === 'list') return listTest(key[0], bound.values);
  if (bound.kind === 'range') {
    return combined('and', [
      ...key.map((part) => nullTest(part, true)),
      ...rangeTest(key, bound.from, true),
      ...rangeTest(key, bound.to, false),
    ]);
  }
  const others = parents[0].definition.children
    .filter(({ definition }) => definition.bound?.kind !== 'default')
    .flatMap((sibling) => boundOf(sibling) ?? []);
  return others.length > 0
    ? { kind: 'not', operand: combined('or', others), span: bound.span }
    : { kind: 'boolean', value: true, span: bound.span };
}

/** The bounds of a partition, and of the partitions that it is within. */
export function boundsOver(table: Table): Expression[] {
  return [table, ...ancestorsOf(table)].flatMap((each) => boundOf(each) ?? []);
}

/** Whether a hash has a say in its rows, so that its bounds let in others' rows too. */
export function isHashed(table: Table): boolean {
  return [table, ...ancestorsOf(table)].some(({ definition }) => definition.bound?.kind === 'hash');
}

/** What a row must meet to fit one of a table's partitions. Nothing, where we know of no limit. */
export function coverageOf({ definition: { children } }: Table): Expression | undefined {
  if (children.some(({ definition }) => definition.bound?.kind === 'default')) return undefined;
  const bounds = children.flatMap((child) => boundOf(child) ?? []);
  return bounds.length > 0 ? combined('or', bounds) : undefined;
}
