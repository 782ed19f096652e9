/** When a relation is sure to have a row that meets a condition, as a foreign key promises. */
import { conjunctsOf } from '../../plan/build.ts';
import {
  columnsIn,
  definitionsOf,
  emits,
  positionIn,
  reads,
  substitute,
} from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { isLeftOuter } from '../../plan/joins.ts';
import type { Assignment, PlanNode, Scan } from '../../plan/node.ts';
import { code, listed, say, type Phrase } from '../../plan/phrase.ts';
import { subqueriesIn } from '../../plan/traverse.ts';
import { reliableForeignKey } from '../foreignKeys.ts';
import { hasAtLeastOneRow } from '../keys.ts';
import { all, any, not, variable, type Formula } from '../logic/formula.ts';
import { allHold, type Premise } from './given.ts';
import type { Scope } from './rows.ts';
import { isTrue, type SymbolicValue } from './value.ts';

/** There is a match wherever it `holds`. It has no source if the relation alone makes it so. */
type SureMatch = Omit<Premise, 'source'> & Partial<Pick<Premise, 'source'>>;

/** A column of the scanned table, by position, and the stored value that it must equal. */
interface SoughtValue {
  readonly position: number;
  readonly value: SymbolicValue;
  readonly from: NonNullable<SymbolicValue['stored']>;
}

/** Equal numbers stay equal when they are widened. Texts need not, as char(n) shows. */
function unwidened(expr: Expr): Expr {
  if (expr.kind !== 'cast') return expr;
  if (expr.to === expr.operand.type.base) return expr.operand;
  const { category, floatDigits } = expr.type;
  const isExact = expr.implicit && category === 'number' && floatDigits === undefined;
  return isExact ? expr.operand : expr;
}

function soughtIn(conjunct: Expr, scan: Scan, scope: Scope): SoughtValue | undefined {
  if (conjunct.kind !== 'compare') return undefined;
  if (conjunct.operator !== '=' && conjunct.operator !== 'IS NOT DISTINCT FROM') return undefined;
  const sides = [conjunct.left, conjunct.right].map(unwidened);
  const [own, other] = reads(sides[0], scan) ? sides : sides.toReversed();
  if (own.kind !== 'column' || reads(other, scan)) return undefined;
  const value = scope.valueOf(other);
  return value.stored && { position: positionIn(scan, own.column), value, from: value.stored };
}

/** What promises a row of `parent` with the values sought, which all come from one row. */
function promiseOf(sought: readonly SoughtValue[], parent: Scan): (() => Phrase) | undefined {
  const child = sought[0].from.scan;
  if (sought.some(({ from }) => from.scan !== child)) return undefined;
  const isOwnRow = sought.every(({ position, from }) => position === from.position);
  if (isOwnRow && child.table === parent.table) {
    return () => say`each row of ${code(parent.table.name)} matching itself`;
  }
  const pairs = sought.map(({ position, from }) => ({ child: from.position, parent: position }));
  const key = reliableForeignKey(child.table, parent.table, pairs);
  if (!key) return undefined;
  const names = key.columns.map((at) => code(`${child.alias}.${child.table.columns[at].name}`));
  return () => say`the foreign key from ${listed(names)} to ${code(parent.table.name)}`;
}

function inTable(scan: Scan, conjuncts: readonly Expr[], scope: Scope): SureMatch | undefined {
  if (conjuncts.length === 0) {
    const { name } = scan.table;
    const source = (): Phrase => say`table ${code(name)} not being empty`;
    return { holds: scope.hasRows(name), kind: 'matched', source };
  }
  const sought = conjuncts.map((conjunct) => soughtIn(conjunct, scan, scope));
  if (!sought.every((each) => each !== undefined)) return undefined;
  const source = promiseOf(sought, scan);
  const holds = all(sought.map(({ value }) => not(value.isNull)));
  return source && { holds, kind: 'foreign key', source };
}

/** The conjuncts in terms of the node's input, if all that they read of it are plain copies. */
function beneath(
  node: PlanNode,
  assignments: readonly Assignment[],
  conjuncts: readonly Expr[],
): Expr[] | undefined {
  const copies = definitionsOf(assignments.filter(({ expr }) => expr.kind === 'column'));
  const read = conjuncts.flatMap(columnsIn).filter((column) => emits(node, column));
  return read.every((column) => copies.has(column))
    ? conjuncts.map((conjunct) => substitute(conjunct, copies))
    : undefined;
}

/** Each of the conjuncts reads the node. */
function among(node: PlanNode, conjuncts: readonly Expr[], scope: Scope): SureMatch | undefined {
  if (conjuncts.length === 0 && hasAtLeastOneRow(node)) return { holds: true, kind: 'matched' };
  const read = conjuncts.flatMap(columnsIn).filter((column) => emits(node, column));
  const within = (input: PlanNode): SureMatch | undefined =>
    read.every((column) => emits(input, column)) ? among(input, conjuncts, scope) : undefined;
  switch (node.kind) {
    case 'scan':
      return inTable(node, conjuncts, scope);
    case 'filter':
      return sureMatch(node.input, [...conjuncts, ...conjunctsOf(node.condition)], scope);
    case 'project':
    case 'aggregate': {
      if (node.kind === 'aggregate' && node.sets) return undefined;
      const below = beneath(node, node.kind === 'project' ? node.outputs : node.keys, conjuncts);
      return below && sureMatch(node.input, below, scope);
    }
    case 'sort':
    case 'window':
      return within(node.input);
    case 'distinct':
      return read.every((column) => node.keys.includes(column)) ? within(node.input) : undefined;
    case 'limit': {
      const { count, offset } = node;
      const keepsOne = !offset && count?.kind === 'literal' && count.value !== 0;
      return keepsOne && conjuncts.length === 0 ? within(node.input) : undefined;
    }
    case 'join':
      return isLeftOuter(node) ? within(node.left) : undefined;
    default:
      return undefined;
  }
}

/** `scope` has the values of all that the conjuncts and the node read from outside the node. */
export function sureMatch(
  node: PlanNode,
  conjuncts: readonly Expr[],
  scope: Scope,
): SureMatch | undefined {
  if (conjuncts.some((conjunct) => subqueriesIn(conjunct).length > 0)) return undefined;
  const own = conjuncts.filter((conjunct) => reads(conjunct, node));
  const match = among(node, own, scope);
  if (!match) return undefined;
  const others = conjuncts.filter((conjunct) => !own.includes(conjunct));
  const met = others.map((conjunct) => isTrue(scope.valueOf(conjunct)));
  return { ...match, holds: all([match.holds, ...met]) };
}

/** That the query has a row, of which its premises then hold. */
export function hasRow(root: PlanNode, scope: Scope): Formula {
  const byChance = all([variable(), allHold(scope.rowsOf(root).premises())]);
  return any([sureMatch(root, [], scope)?.holds ?? false, byChance]);
}
