/** A relation EXCEPT a filtered copy of itself. */
import { and, conjunctsOf, literal, ref } from '../../../plan/build.ts';
import { columnsIn, definitionsOf, emits, outputsOf, substitute } from '../../../plan/columns.ts';
import { sameExpr } from '../../../plan/equality.ts';
import type { Column, Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { PlanNode, Relation, Scan, SetOperation } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionsOf, inputsOf, mapInputs, replaceParts } from '../../../plan/traverse.ts';
import type { Guard } from '../../rule.ts';
import { treatsEqualsAlike } from '../filter/pushdown.ts';
import { cannotFail } from '../guards.ts';
import { exposedAsValue } from '../scalar/unknowns.ts';
import { newFilter } from '../shapes.ts';
import { distinctRows } from './setJoins.ts';

/** `SELECT values FROM source WHERE conjuncts`. */
interface Selection {
  readonly values: readonly Expr[];
  readonly source: PlanNode;
  readonly conjuncts: readonly Expr[];
  /** The node just above the source, at which facts about its columns can be asked. */
  readonly reader: PlanNode;
}

export interface SelfExcept {
  readonly node: SetOperation;
  readonly left: Selection;
  readonly right: Selection;
  /** What only the right side demands. */
  readonly own: readonly Expr[];
  /** The same, in the left side's columns. */
  readonly condition: Expr;
}

/** Looks through filters, the top projection, and lower ones that only copy columns. */
function peeled(selection: Selection): Selection {
  const { values, source, conjuncts, reader } = selection;
  if (source.kind === 'filter') {
    const all = [...conjunctsOf(source.condition), ...conjuncts];
    return peeled({ values, source: source.input, conjuncts: all, reader: source });
  }
  if (source.kind !== 'project') return selection;
  const onlyCopies = source.outputs.every(({ expr }) => expr.kind === 'column');
  if (!onlyCopies && reader.kind !== 'setOperation') return selection;
  const definitions = definitionsOf(source.outputs);
  const inline = (expr: Expr): Expr => substitute(expr, definitions);
  return peeled({
    values: values.map(inline),
    source: source.input,
    conjuncts: conjuncts.map(inline),
    reader: source,
  });
}

function selectionOf({ root, columns }: Relation, reader: SetOperation): Selection {
  const values = columns.map((column) => ref(column));
  return peeled({ values, source: root, conjuncts: [], reader });
}

function areCopies(
  originals: readonly Expr[],
  copies: readonly Expr[],
  twins: ReadonlyMap<Column, Expr>,
): boolean {
  return (
    originals.length === copies.length &&
    originals.every((expr, i) => sameExpr(expr, substitute(copies[i], twins)))
  );
}

/** The original scan, with any column that only the copy reads. */
function mergedScans(original: Scan, copy: Scan, twins: Map<Column, Expr>): Scan {
  const columns = [...original.columns];
  const positions = [...original.positions];
  copy.columns.forEach((column, i) => {
    const index = original.positions.indexOf(copy.positions[i]);
    if (index >= 0) {
      twins.set(column, ref(columns[index]));
    } else {
      columns.push(column);
      positions.push(copy.positions[i]);
    }
  });
  return { ...original, columns, positions };
}

/** One plan for both, if they give the same rows. `twins` learns the original of each copied column. */
function merged(
  original: PlanNode,
  copy: PlanNode,
  twins: Map<Column, Expr>,
): PlanNode | undefined {
  if (original.kind === 'scan' && copy.kind === 'scan') {
    return original.table === copy.table ? mergedScans(original, copy, twins) : undefined;
  }
  const isAlike =
    original.kind === 'join' && copy.kind === 'join'
      ? original.type === copy.type
      : original.kind === copy.kind && (copy.kind === 'filter' || copy.kind === 'project');
  if (!isAlike) return undefined;
  const inputs = inputsOf(original).map((input, i) => merged(input, inputsOf(copy)[i], twins));
  if (
    inputs.includes(undefined) ||
    !areCopies(expressionsOf(original), expressionsOf(copy), twins)
  ) {
    return undefined;
  }
  if (copy.kind === 'project') {
    outputsOf(copy).forEach((column, i) => twins.set(column, ref(outputsOf(original)[i])));
  }
  return mapInputs(original, (input) => inputs.shift() ?? input);
}

export function selfExceptAt(node: PlanNode): SelfExcept[] {
  if (node.kind !== 'setOperation' || node.operator !== 'except' || node.all) return [];
  const [left, right] = node.inputs.map((input) => selectionOf(input, node));
  const twins = new Map<Column, Expr>();
  const source = merged(left.source, right.source, twins);
  if (!source || !areCopies(left.values, right.values, twins)) return [];
  const own = right.conjuncts.filter(
    (each) => !left.conjuncts.some((shared) => areCopies([shared], [each], twins)),
  );
  if (own.length === 0) return [];
  return [{ node, left: { ...left, source }, right, own, condition: substitute(and(own), twins) }];
}

const conditionOnResult: Guard<SelfExcept> = {
  id: 'condition-on-result',
  requires: 'the condition depends only on the values that EXCEPT compares',
  protects: 'rows',
  violation({ left: { values, source }, condition }) {
    const isSelected = (expr: Expr): boolean => values.some((value) => sameExpr(value, expr));
    const rest = replaceParts(condition, (part) =>
      isSelected(part) ? literal(null, part.type) : undefined,
    );
    const hidden = columnsIn(rest).find((each) => emits(source, each) && !isSelected(ref(each)));
    if (hidden) return say`${hidden} is not selected, so equal rows may differ in it`;
    const isAlike = treatsEqualsAlike(condition) && values.every(treatsEqualsAlike);
    return isAlike ? undefined : say`equal numbers, such as 1.0 and 1.00, may be told apart`;
  },
};

export const SELF_EXCEPT_GUARDS: readonly Guard<SelfExcept>[] = [
  conditionOnResult,
  cannotFail(({ right }) => exposedAsValue(and(right.conjuncts))),
];

export function asFilter({ node, left }: SelfExcept, kept: Expr, ids: Ids): PlanNode {
  const input = newFilter(left.source, [...left.conjuncts, kept], ids);
  return distinctRows(node, left.values, input, ids);
}
