import { columnsIn, emits, substitute } from '../../../plan/columns.ts';
import type { Column, Expr, Literal } from '../../../plan/expression.ts';
import { pads, SIDES, type AnyJoin } from '../../../plan/joins.ts';
import { memoized } from '../../../plan/memo.ts';
import type { Aggregate, Filter, PlanNode, Project } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import { renameColumns } from '../../../plan/renameColumns.ts';
import { expressionsOf, mapExpressions, mapInputs } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';

/** A constant that a projection put in a column, and what the column has been through since. */
interface ConstantColumn {
  readonly column: Column;
  readonly constant: Literal;
  readonly isJoined: boolean;
  readonly paddedBy?: AnyJoin;
}

type Reader = Filter | Project | Aggregate;
type Match = ConstantColumn & { readonly reader: Reader };

const constantsOf: (node: PlanNode) => readonly ConstantColumn[] = memoized((node) => {
  switch (node.kind) {
    case 'project':
      return node.outputs.flatMap(({ column, expr }): ConstantColumn[] => {
        if (expr.kind === 'literal') return [{ column, constant: expr, isJoined: false }];
        if (expr.kind !== 'column') return [];
        const copied = constantsOf(node.input).find((known) => known.column === expr.column);
        return copied ? [{ ...copied, column }] : [];
      });
    case 'join':
    case 'markJoin':
      return SIDES.flatMap((side) =>
        constantsOf(node[side])
          .filter(({ column }) => emits(node, column))
          .map((known) => ({
            ...known,
            isJoined: true,
            paddedBy: pads(node, side) ? node : known.paddedBy,
          })),
      );
    case 'filter':
    case 'window':
    case 'distinct':
    case 'sort':
    case 'limit':
      return constantsOf(node.input);
    default:
      return [];
  }
});

/** A filter sinks to the projection by itself, and a plain copy gains only by skipping a join. */
function gains(reader: Reader, { column, isJoined }: ConstantColumn): boolean {
  if (reader.kind === 'aggregate' && emits(reader, column)) return false;
  const uses = expressionsOf(reader).filter((expr) => columnsIn(expr).includes(column));
  if (isJoined) return uses.length > 0;
  return reader.kind === 'project' && uses.some((expr) => expr.kind !== 'column');
}

/**
 * A column made by `7 AS tag` is 7 in every row, until an outer join pads it: above that it is 7
 * for the rows that had a match and NULL for the rest.
 */
export const propagateLiteral: Rule<Match> = {
  id: 'propagate-literal',
  title: 'Propagate constant column',
  summary: 'Puts the constant in the place of a column that a projection filled with it.',
  repeats: true,
  matches: (reader) =>
    reader.kind === 'filter' || reader.kind === 'project' || reader.kind === 'aggregate'
      ? constantsOf(reader.input)
          .filter((known) => gains(reader, known))
          .map((known) => ({ ...known, reader }))
      : [],
  guards: [
    {
      id: 'not-padded',
      requires: 'no outer join pads the column with NULL on its way',
      protects: 'rows',
      violation: ({ paddedBy, constant }) =>
        paddedBy && constant.value !== null
          ? say`the ${titleOf(paddedBy)} makes it NULL in rows that have no match`
          : undefined,
    },
  ],
  rewrite({ reader, column, constant }, { ids }) {
    const substitution = new Map<Column, Expr>([[column, constant]]);
    const node = mapExpressions(reader, (expr) => substitute(expr, substitution));
    // A projection that passed the column on now makes it, and only one node may.
    if (reader.kind !== 'project' || !emits(reader, column)) return node;
    const renamed = new Map([[column, ids.copy(column)]]);
    return mapInputs(node, (input) => renameColumns(input, renamed));
  },
  account: ({ column, constant }) => ({
    explanation: say`${column} becomes ${constant}, since it holds that constant in every row.`,
    withheld: say`${column} did not become ${constant}`,
    span: constant.span,
    focus: column,
  }),
};
