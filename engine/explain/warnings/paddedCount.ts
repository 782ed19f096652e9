/** After a left join, `count(*)` gives 1 for a customer who has no orders. */
import { keysOf, matchesAtMostOne } from '../../facts/keys.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { columnsIn } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { opposite } from '../../plan/joins.ts';
import type { AggregateCall, WindowCall } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Call } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import type { NodeCheck } from './check.ts';
import { drops, livePaddingsIn, type Padding } from './padding.ts';
import type { QueryText } from './queryText.ts';
import { joinName, paddedName, witnessOf } from './witness.ts';

function countsRows({ fn, args, distinct }: AggregateCall | WindowCall): boolean {
  const isConstant = args.every((arg) => arg.kind === 'literal' && arg.value !== null);
  return fn.name === 'count' && isConstant && !distinct;
}

function inflatesCount(padding: Padding, groups: readonly Expr[], filter?: Expr): boolean {
  const { join, side, path, nulls } = padding;
  if (!path.every(({ kind }) => ['filter', 'project', 'join'].includes(kind))) return false;
  const conditions = path.flatMap((node) => (node.kind === 'filter' ? [node.condition] : []));
  const isDecided = [...conditions, ...(filter ? [filter] : [])]
    .flatMap(conjunctsOf)
    .some(
      (each) =>
        drops(each, padding) ||
        (each.kind === 'is' && columnsIn(each).some((column) => nulls.has(column))),
    );
  if (isDecided) return false;
  // A look-up adds no rows, so the other side's are counted, unless each is a group of its own.
  return !matchesAtMostOne(join.on, join[side]) || groupsByKeptRow(padding, groups);
}

function groupsByKeptRow({ join, side }: Padding, groups: readonly Expr[]): boolean {
  const grouped = groups.flatMap(columnsIn);
  return keysOf(join[opposite(side)]).some(({ columns }) =>
    columns.every((column) => grouped.includes(column)),
  );
}

/** The plan computes a count once, however often its SELECT, HAVING and ORDER BY repeat it. */
function repeatsOf(call: Call, text: QueryText): Call[] {
  const spelling = (each: Call): string => text.copy(each.span).toLowerCase().replaceAll(' ', '');
  const query = text.enclosing(call, 'query')!;
  const ownerOf = (each: Call): unknown =>
    [text.enclosing(each, 'select'), query.body].find(
      (select) => select && text.enclosing(select, 'query') === text.enclosing(each, 'query'),
    );
  return syntaxParts(query)
    .filter((part) => part.kind === 'call')
    .filter((each) => spelling(each) === spelling(call) && ownerOf(each) === ownerOf(call));
}

export const paddedCount: NodeCheck = (node, context) => {
  if (node.kind !== 'aggregate' && node.kind !== 'window') return [];
  const { text } = context;
  const groups = node.kind === 'window' ? node.partitionBy : node.keys.map(({ expr }) => expr);
  return node.calls.filter(countsRows).flatMap(({ span, filter }) => {
    const call = text.find(span, 'call');
    if (!call) return [];
    const paddings = livePaddingsIn(node.input)
      .filter((padding) => inflatesCount(padding, groups, filter))
      .flatMap((padding) => {
        const witness = witnessOf(padding, context);
        return witness === undefined
          ? []
          : [{ padding, witness, name: paddedName(padding, context) }];
      });
    if (paddings.length === 0) return [];
    const argumentSpans = repeatsOf(call, text).map(
      (each) => each.args.at(0)?.span ?? text.tokensIn(each.span)[2],
    );
    const [{ padding, name }] = paddings;
    const counts = paddings.map(
      (each) => `count(${each.witness}) counts only the rows with a match in ${each.name}`,
    );
    const effect = `Where there is no match in ${name}, ${joinName(padding, context)} adds a row of NULLs, and this counts it as 1 rather than 0. Instead, ${counts.join(', and ')}.`;
    const repairs = paddings.map(({ witness }) => ({
      title: `Count ${witness} instead`,
      edits: argumentSpans.map((argument) => text.replace(argument, witness)),
    }));
    const tables = nodesOf(padding.join[padding.side]).flatMap((each) =>
      each.kind === 'scan' ? [each.table.name] : [],
    );
    const premise = groupsByKeptRow(padding, groups)
      ? undefined
      : { tables, clause: `a row can have several matches in ${name}` };
    return [{ code: 'padded-count', span: call.span, premise, effect, repairs }];
  });
};
