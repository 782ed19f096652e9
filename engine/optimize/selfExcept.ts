/** A relation EXCEPT a filtered copy of itself. */
import { and, conjunctsOf, literal, ref } from '../plan/build.ts';
import { columnsIn, definitionsOf, emits, substitute } from '../plan/columns.ts';
import { sameExpr } from '../plan/equality.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { PlanNode, Relation, SetOperation } from '../plan/node.ts';
import { say } from '../plan/phrase.ts';
import { expressionsOf, inputsOf, replaceParts } from '../plan/traverse.ts';
import { cannotFail } from './guards.ts';
import { treatsEqualsAlike } from './pushdown.ts';
import type { Guard } from './rule.ts';
import { distinctRows } from './setJoins.ts';
import { newFilter } from './shapes.ts';
import { exposedAsValue } from './unknowns.ts';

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
  /** What only the right side demands, in the left side's columns. */
  readonly condition: Expr;
  /** All that the right side demands. */
  readonly whole: Expr;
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

/** Whether two plans give the same rows. Fills `twins` with the original of each column of the copy. */
function isCopyOf(original: PlanNode, copy: PlanNode, twins: Map<Column, Expr>): boolean {
  if (original.kind === 'scan' && copy.kind === 'scan') {
    if (original.table !== copy.table || original.positions.join() !== copy.positions.join())
      return false;
    copy.columns.forEach((column, i) => twins.set(column, ref(original.columns[i])));
    return true;
  }
  const hasSameParts = (): boolean =>
    inputsOf(original).every((input, i) => isCopyOf(input, inputsOf(copy)[i], twins)) &&
    areCopies(expressionsOf(original), expressionsOf(copy), twins);
  if (original.kind === 'filter' && copy.kind === 'filter') return hasSameParts();
  if (original.kind === 'join' && copy.kind === 'join')
    return original.type === copy.type && hasSameParts();
  if (original.kind !== 'project' || copy.kind !== 'project' || !hasSameParts()) return false;
  copy.outputs.forEach(({ column }, i) => twins.set(column, ref(original.outputs[i].column)));
  return true;
}

export function selfExceptAt(node: PlanNode): SelfExcept[] {
  if (node.kind !== 'setOperation' || node.operator !== 'except' || node.all) return [];
  const [left, right] = node.inputs.map((input) => selectionOf(input, node));
  if (left.reader === node) return [];
  const twins = new Map<Column, Expr>();
  if (!isCopyOf(left.source, right.source, twins) || !areCopies(left.values, right.values, twins))
    return [];
  const demanded = right.conjuncts.map((conjunct) => substitute(conjunct, twins));
  const own = demanded.filter((each) => !left.conjuncts.some((shared) => sameExpr(each, shared)));
  return own.length > 0 ? [{ node, left, condition: and(own), whole: and(demanded) }] : [];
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
  cannotFail(({ whole }) => exposedAsValue(whole)),
];

export function asFilter({ node, left }: SelfExcept, kept: Expr, ids: Ids): PlanNode {
  const input = newFilter(left.source, [...left.conjuncts, kept], ids);
  return distinctRows(node, left.values, input, ids);
}
