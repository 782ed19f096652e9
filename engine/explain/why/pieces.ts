/** An expression's text, with a row's values in the place of its columns. */
import { ref } from '../../plan/build.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import { printExpression } from '../../plan/printExpression.ts';
import { replaceParts } from '../../plan/traverse.ts';
import { BOOLEAN } from '../../types/index.ts';
import { holderOf, makerOf, valueOf } from '../trace/rows.ts';
import type { Scope } from '../trace/stage.ts';
import type { Line } from './model.ts';
import { filledValue, subqueryText } from './wording.ts';

type Piece = Line['pieces'][number];

/** The printer is given only numbers between these, so that no user's text is ever parsed. */
const FENCE = '\u0000';

function pieceFor(column: Column, scope: Scope): Piece {
  const holder = holderOf(scope, column);
  if (!holder) return column.name;
  // `NOT mark` says more than `NOT NULL`, and the line under it gives the mark.
  const isVerdict = column.type === BOOLEAN && makerOf(holder, column).stage.node.kind !== 'scan';
  if (isVerdict) return column.name;
  return { ...filledValue(valueOf(holder, column), column.type), column: column.name };
}

export function piecesOf(expr: Expr, scope: Scope): Piece[] {
  const pieces: Piece[] = [];
  const fenced = (piece: Piece): string => `${FENCE}${pieces.push(piece) - 1}${FENCE}`;
  const literals = new Map<Column, Piece>();
  const withoutLiterals = replaceParts(expr, (part) => {
    if (part.kind !== 'literal') return undefined;
    const standIn: Column = { id: -1, name: '', type: part.type };
    literals.set(standIn, filledValue(part.value, part.type));
    return ref(standIn);
  });
  return printExpression(withoutLiterals, {
    column: (column) => fenced(literals.get(column) ?? pieceFor(column, scope)),
    subquery: (subquery) => fenced(subqueryText(subquery)),
  })
    .split(FENCE)
    .map((text, i) => (i % 2 === 0 ? text : pieces[Number(text)]))
    .filter((piece) => piece !== '');
}
