/** `LEFT JOIN orders o ... WHERE o.total > 5` drops the very rows that the outer join added. */
import { isNeverTrueWhen, rejectsPadding } from '../../facts/outcomes.ts';
import { and, conjunctsOf } from '../../plan/build.ts';
import { columnsIn, emits } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Filter } from '../../plan/node.ts';
import { listed, say } from '../../plan/phrase.ts';
import type { Expression } from '../../sql/syntax.ts';
import { contains } from '../../base/spans.ts';
import { plainText } from '../../base/wording.ts';
import type { Context, NodeCheck, Repair } from './check.ts';
import { paddingsIn, witnessOf, type Padding } from './padding.ts';
import { between, insertAt, type Edit, type QueryText } from './queryText.ts';

interface Conjunct {
  readonly syntax: Expression;
  readonly expr: Expr;
}

const operandsOfAnd = (syntax: Expression): readonly Expression[] =>
  syntax.kind === 'and' ? syntax.operands.flatMap(operandsOfAnd) : [syntax];

/** Nothing, where all of the condition would go. */
function removal(
  condition: Expression,
  removed: readonly Expression[],
  text: QueryText,
): Edit[] | undefined {
  if (condition.kind !== 'and') return removed.includes(condition) ? undefined : [];
  const inner = condition.operands.map((operand) => removal(operand, removed, text));
  const emptied = condition.operands.filter((_, i) => !inner[i]);
  if (emptied.length === inner.length) return undefined;
  return [
    ...text.removeItems(condition.operands, emptied),
    ...inner.flatMap((edits) => edits ?? []),
  ];
}

function moveToOn(
  { join, syntax: { on } }: Padding,
  guilty: readonly Conjunct[],
  where: Expression,
  filter: Filter,
  text: QueryText,
): Repair | undefined {
  const readsOtherTables = guilty
    .flatMap(({ expr }) => columnsIn(expr))
    .some((column) => emits(filter.input, column) && !emits(join, column));
  // OUTER APPLY has a condition, but no ON.
  const isWritten = on && !text.find(on.span, 'derived', 'table', 'function');
  if (!isWritten || join.type === 'full' || readsOtherTables) return undefined;
  const moved = guilty.map(({ syntax }) => syntax);
  const copies = moved.map((each) =>
    text.isLoose(each) ? text.operand(each) : text.copy(each.span),
  );
  const edits = [
    ...text.addConjunct(on, copies.join(text.sql` AND `)),
    ...(removal(where, moved, text) ?? [
      text.replace(text.withKeyword(text.outer(where.span)), ''),
    ]),
  ];
  return { title: 'Move the condition to ON', edits };
}

function letPaddingPass(guilty: readonly Conjunct[], witness: string, text: QueryText): Repair {
  const test = text.sql` OR ${witness} IS NULL`;
  const edits = guilty.flatMap(({ syntax }) =>
    text.loosened(syntax, 'or', [insertAt(syntax.span.end, test)]),
  );
  return { title: `Add OR ${witness} IS NULL`, edits };
}

function narrowJoin({ syntax, side }: Padding, text: QueryText): Repair | undefined {
  const words = text
    .tokensIn(between(syntax.left.span, syntax.right.span))
    .filter(({ key }) => key === syntax.type || key === 'outer');
  if (words[0]?.key !== syntax.type) return undefined;
  const { sql } = text;
  const word = syntax.type !== 'full' ? sql`INNER` : side === 'left' ? sql`LEFT` : sql`RIGHT`;
  const edit = text.replace({ start: words[0].start, end: words[words.length - 1].end }, word);
  return { title: `Write ${word.toUpperCase()} JOIN`, edits: [edit] };
}

function writtenWhere({ span, input }: Filter, { text }: Context): Expression | undefined {
  const join = text.find(input.span, 'join');
  const where = join && text.enclosing(join, 'select')?.where;
  return where && contains(where.span, span) ? where : undefined;
}

export const undoneOuterJoin: NodeCheck = (node, context) => {
  const where = node.kind === 'filter' && writtenWhere(node, context);
  if (!where) return [];
  const { text } = context;
  const paddings = paddingsIn(node.input, context).filter(({ isNested }) => !isNested);
  if (paddings.length === 0) return [];
  const bound = conjunctsOf(node.condition);
  const conjuncts = operandsOfAnd(where)
    .map((syntax) => ({
      syntax,
      expr: and(bound.filter(({ span }) => contains(syntax.span, span))),
    }))
    .filter(({ expr }) => !isNeverTrueWhen(expr, () => false));

  return paddings.flatMap((padding) => {
    const { join, side, name } = padding;
    const guilty = conjuncts.filter(({ expr }) => rejectsPadding(expr, join[side]));
    if (guilty.length === 0) return [];
    const witness = witnessOf(padding, node.input, context);
    const keep =
      moveToOn(padding, guilty, where, node, text) ??
      (witness === undefined ? undefined : letPaddingPass(guilty, witness, text));
    const narrow = narrowJoin(padding, text);
    const difference =
      keep && narrow ? ' The first fix keeps them. The second gives the same rows as now.' : '';
    return guilty.map(({ syntax, expr }) => {
      const padded = columnsIn(expr).filter((column) => emits(join[side], column));
      const why = say`${listed(padded)} may be NULL, because the ${join.type} join pads rows that have no match in ${name}.`;
      return {
        span: syntax.span,
        message: `${plainText(why)} This condition drops all those rows, which undoes the outer join.${difference}`,
        repairs: [keep, narrow].filter((repair) => repair !== undefined),
        undoesJoin: true,
      };
    });
  });
};
