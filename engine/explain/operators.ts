/** What each operator does, in a sentence, and what its children are to it. */
import { emitsSide, isJoin } from '../plan/joins.ts';
import type { JoinType, PlanNode, SetOperation } from '../plan/node.ts';
import { isNullAware } from '../plan/printNode.ts';
import { inputsOf, subqueriesOf } from '../plan/traverse.ts';

const JOINS: Record<JoinType, string> = {
  inner: 'Pairs the rows for which the condition is TRUE. NULL keys never match under =.',
  left: 'Pairs the rows for which the condition is TRUE, and pads each left row that has no match with NULLs.',
  right:
    'Pairs the rows for which the condition is TRUE, and pads each right row that has no match with NULLs.',
  full: 'Pairs the rows for which the condition is TRUE, and pads the rows of either side that have no match with NULLs.',
  semi: 'Keeps each probe row for which the condition is TRUE for some build row.',
  anti: 'Keeps each probe row for which the condition is TRUE for no build row. UNKNOWN is not a match.',
  single: 'A left join that fails on a second match, as a subquery used as a value must.',
};

const SET_OPERATIONS: Record<SetOperation['operator'], string> = {
  union: 'Gives the rows of all its inputs',
  intersect: 'Gives the rows that both inputs have',
  except: 'Gives the rows of the first input that the second lacks',
};

export function describeOperator(node: PlanNode): string {
  switch (node.kind) {
    case 'scan':
      return 'Reads every row of a table.';
    case 'values':
      if (node.rows.length === 0) return 'Gives no rows.';
      return node.columns.length === 0
        ? 'Gives one row, for a SELECT that has no FROM.'
        : 'Gives the listed rows.';
    case 'series':
      return 'Counts from one value to another.';
    case 'tableFunction':
      return node.fn.opaque
        ? 'Gives the rows of a function that cannot run here.'
        : 'Gives a row for each item of an array, NULLs too. A NULL array gives none.';
    case 'filter':
      return 'Keeps a row only when the condition is TRUE. FALSE and UNKNOWN both drop it.';
    case 'project':
      return 'Picks and computes the columns of each row.';
    case 'join':
      return isNullAware(node)
        ? 'Keeps each probe row for which the comparison is FALSE for every build row. UNKNOWN counts as a match.'
        : JOINS[node.type];
    case 'markJoin':
      return 'Marks each probe row TRUE if a comparison with a build row is TRUE, else NULL if one is UNKNOWN, else FALSE.';
    case 'aggregate':
      return node.keys.length === 0
        ? 'Sums up all its input in one row, even when there is none. Aggregates skip NULLs.'
        : 'Gives a row for each group. NULL keys group together, and aggregates skip NULLs.';
    case 'window':
      return 'Adds to each row values computed over its partition.';
    case 'distinct':
      return 'Keeps the first of the rows that are alike. Here NULLs count as equal.';
    case 'sort':
      return `Orders the rows. By its first key, NULLs come ${node.keys.at(0)?.nullsFirst ? 'first' : 'last'}.`;
    case 'limit':
      return 'Passes on only so many rows, and then stops its input.';
    case 'setOperation':
      return `${SET_OPERATIONS[node.operator]}, ${node.all ? 'repeats included' : 'each once'}. Here NULLs count as equal.`;
    case 'recursive':
      return "Gives the anchor's rows, then runs the recursive term on the last round's rows until a round has none.";
    case 'workTable':
      return 'Holds the rows that the previous round of the recursion found.';
  }
}

function inputRolesOf(node: PlanNode): string[] {
  if (node.kind === 'recursive') return ['anchor', 'recursive term'];
  return isJoin(node) && !emitsSide(node, 'right') ? ['probe', 'build'] : [];
}

/** A label for each of `childrenOf(node)`. */
export function rolesOf(node: PlanNode): (string | undefined)[] {
  const named = inputRolesOf(node);
  const subqueries = subqueriesOf(node);
  return [
    ...inputsOf(node).map((_, i) => named.at(i)),
    ...subqueries.map((_, i) => (subqueries.length > 1 ? `subquery ${i + 1}` : 'subquery')),
  ];
}
