/** Following a column down to the operator that makes it. */
import { definitionsOf, emits } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import { isJoin, pads, SIDES } from '../../plan/joins.ts';
import type { PlanNode } from '../../plan/node.ts';

export interface Origin {
  readonly node: PlanNode;
  readonly column: Column;
  /** The nodes that it passes on the way up, highest first. */
  readonly path: readonly PlanNode[];
}

function stepDown(column: Column, node: PlanNode): Pick<Origin, 'node' | 'column'> | undefined {
  if (node.kind === 'filter') return { node: node.input, column };
  if (node.kind === 'project') {
    const source = definitionsOf(node.outputs).get(column);
    return source?.kind === 'column' && emits(node.input, source.column)
      ? { node: node.input, column: source.column }
      : undefined;
  }
  if (!isJoin(node)) return undefined;
  const side = SIDES.find((each) => emits(node[each], column) && !pads(node, each));
  return side && { node: node[side], column };
}

/** As far as filters, copies and joins pass each of its values on unchanged, and add none. */
export function originOf(column: Column, node: PlanNode): Origin {
  const below = stepDown(column, node);
  if (!below) return { node, column, path: [] };
  const origin = originOf(below.column, below.node);
  return { ...origin, path: [node, ...origin.path] };
}
