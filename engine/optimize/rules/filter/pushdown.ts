/** What the rules that move a filter beneath its input have in common. */
import { canFail } from '../../../facts/failure.ts';
import { conjunctsOf, ref } from '../../../plan/build.ts';
import { columnsIn, definitionsOf, substitute } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Filter, PlanNode, Recursive, Relation, SetOperation } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import { partsOf, subqueriesIn } from '../../../plan/traverse.ts';
import type { Account, RuleContext } from '../../rule.ts';
import { newFilter, withConjuncts, without } from '../shapes.ts';

export interface Push<Below extends PlanNode> {
  readonly filter: Filter;
  readonly below: Below;
  readonly conjunct: Expr;
}

export function pushesAt<Kind extends PlanNode['kind']>(
  node: PlanNode,
  ...kinds: Kind[]
): Push<PlanNode & { kind: Kind }>[] {
  if (node.kind !== 'filter' || !kinds.some((kind) => kind === node.input.kind)) return [];
  const below = node.input as PlanNode & { kind: Kind };
  return conjunctsOf(node.condition).map((conjunct) => ({ filter: node, below, conjunct }));
}

/** A conjunct that can fail goes last, so that it never overtakes one that was shielding it. */
export function isNextInLine({ filter, conjunct }: Push<PlanNode>): boolean {
  const conjuncts = conjunctsOf(filter.condition);
  return !canFail(conjunct) || (conjunct === conjuncts[0] && conjuncts.every(canFail));
}

/**
 * Takes the conjunct out of its filter. `rebuild` makes the node beneath anew, and is given a way to
 * filter an input. A filter that moves whole keeps its id.
 */
export function pushed(
  { filter, conjunct }: Push<PlanNode>,
  ids: Ids,
  rebuild: (filtered: (input: PlanNode, condition?: Expr) => PlanNode) => PlanNode,
): PlanNode {
  const rest = without(filter.condition, [conjunct, ...conjunctsOf(conjunct)]);
  let isIdFree = rest.length === 0;
  const below = rebuild((input, condition = conjunct) => {
    if (!isIdFree || input.kind === 'filter') return newFilter(input, [condition], ids);
    isIdFree = false;
    return { ...filter, input, condition };
  });
  return withConjuncts(filter, rest, below);
}

/** Moves the conjunct to the one input of the node beneath, in terms of that input's columns. */
export function pushedToInput(
  push: Push<PlanNode & { input: PlanNode }>,
  { ids }: RuleContext,
): PlanNode {
  const { below, conjunct } = push;
  const keys = below.kind === 'aggregate' ? below.keys : [];
  const condition = substitute(
    conjunct,
    definitionsOf(below.kind === 'project' ? below.outputs : keys),
  );
  return pushed(push, ids, (filtered) => ({ ...below, input: filtered(below.input, condition) }));
}

/** 1.0 and 1.00 fall in one group, so only a test that cannot tell them apart may go before grouping. */
export function treatsEqualsAlike(conjunct: Expr): boolean {
  if (columnsIn(conjunct).every(({ type }) => type.equalMeansIdentical)) return true;
  return partsOf(conjunct).every(({ kind }) =>
    ['column', 'literal', 'compare', 'and', 'or', 'not', 'is', 'inList'].includes(kind),
  );
}

export function pushAccount({ below, conjunct }: Push<PlanNode>, reason: string): Account {
  return {
    explanation: say`${conjunct} moves below the ${titleOf(below)}, ${reason}.`,
    withheld: say`${conjunct} did not move below the ${titleOf(below)}`,
    span: conjunct.span,
  };
}

/** One input of a set operation or recursive CTE, filtered in its own columns. */
export function filteredInput(
  { below, conjunct }: Push<SetOperation | Recursive>,
  input: Relation,
  filtered: (input: PlanNode, condition: Expr) => PlanNode,
): Relation {
  const own = new Map(below.columns.map((column, i) => [column, ref(input.columns[i])]));
  return { ...input, root: filtered(input.root, substitute(conjunct, own)) };
}

/** Whether each input of a set operation or recursive CTE can be given a copy of the conjunct. */
export function canShareOut({ below, conjunct }: Push<SetOperation | Recursive>): boolean {
  const comparesRows = !below.all || (below.kind === 'setOperation' && below.operator !== 'union');
  return subqueriesIn(conjunct).length === 0 && (!comparesRows || treatsEqualsAlike(conjunct));
}
