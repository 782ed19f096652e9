/** Only one node may make a column, so a rewrite that makes one anew must rename the old one. */
import { ref } from './build.ts';
import { substitute } from './columns.ts';
import type { Column } from './expression.ts';
import type { PlanNode, Relation } from './node.ts';
import { mapExpressions, mapInputs } from './traverse.ts';

type Rename = (column: Column) => Column;

/** The columns that a node makes or lists, as opposed to those in its expressions. */
function withOwnColumns(node: PlanNode, rename: Rename): PlanNode {
  const item = <Item extends { readonly column: Column }>(each: Item): Item => ({
    ...each,
    column: rename(each.column),
  });
  const relation = <Each extends Pick<Relation, 'columns'>>(each: Each): Each => ({
    ...each,
    columns: each.columns.map(rename),
  });
  switch (node.kind) {
    case 'scan':
    case 'values':
    case 'tableFunction':
    case 'workTable':
      return relation(node);
    case 'series':
      return item(node);
    case 'project':
      return { ...node, outputs: node.outputs.map(item) };
    case 'markJoin':
      return { ...node, mark: rename(node.mark) };
    case 'aggregate':
      return {
        ...node,
        keys: node.keys.map(item),
        sets: node.sets?.map((set) => set.map(rename)),
        calls: node.calls.map(item),
        groupings: node.groupings.map((each) => ({ ...item(each), keys: each.keys.map(rename) })),
      };
    case 'window':
      return { ...node, calls: node.calls.map(item) };
    case 'distinct':
      return { ...node, keys: node.keys.map(rename) };
    case 'limit':
      return { ...node, ties: node.ties?.map(rename) };
    case 'setOperation':
      return { ...relation(node), inputs: node.inputs.map(relation) };
    case 'recursive':
      return { ...relation(node), anchor: relation(node.anchor), term: relation(node.term) };
    case 'filter':
    case 'join':
    case 'sort':
      return node;
  }
}

/** The same plan with other columns in the place of some, wherever they are made or read. */
export function renameColumns(root: PlanNode, renamed: ReadonlyMap<Column, Column>): PlanNode {
  const substitution = new Map([...renamed].map(([from, to]) => [from, ref(to)]));
  const visit = (node: PlanNode): PlanNode =>
    withOwnColumns(
      mapExpressions(mapInputs(node, visit), (expr) => substitute(expr, substitution)),
      (column) => renamed.get(column) ?? column,
    );
  return visit(root);
}
