/** Nodes that stand for a spelling with no node of its own. */
import type { Span } from '../../base/error.ts';
import type { Call, Expression, FromItem, Query, QueryBody } from '../syntax.ts';

export function callOf(name: string, args: readonly Expression[], span: Span): Call {
  return { kind: 'call', name: { text: name, doubleQuoted: false, span }, args, span };
}

export function castOf(operand: Expression, type: string, span: Span): Expression {
  return { kind: 'cast', operand, type: { name: type, args: [], span }, span };
}

export function negatedIf(negated: boolean, operand: Expression): Expression {
  return negated ? { kind: 'not', operand, span: operand.span } : operand;
}

export function opaqueOf(
  what: string,
  label: string,
  operands: readonly Expression[],
  span: Span,
  type?: string,
): Extract<Expression, { kind: 'opaque' }> {
  const typed = type === undefined ? {} : { type: { name: type, args: [], span } };
  return { kind: 'opaque', what, label, operands, ...typed, span };
}

/** A test that we cannot run, such as SIMILAR TO. */
export function opaqueTest(words: string, operands: readonly Expression[], span: Span): Expression {
  return opaqueOf(words.toUpperCase(), words.replaceAll(' ', '_'), operands, span, 'boolean');
}

export function fieldOf(operand: Expression, field: string, span: Span): Expression {
  return { ...opaqueOf('A field of a value', 'field', [operand], span), isPart: true, field };
}

/** As a value, a row of SELECT AS STRUCT is one struct. In FROM it stays its columns. */
export function asOneValue(query: Query): Query {
  let first: QueryBody = query;
  while (first.kind === 'query' || first.kind === 'setOperation') {
    first = first.kind === 'query' ? first.body : first.left;
  }
  if (first.kind !== 'select' || !first.asStruct) return query;
  const { span } = query;
  const items = [
    {
      expression: { kind: 'row', items: [{ kind: 'star', qualifier: [], except: [], span }], span },
      span,
    },
  ] as const;
  const from: FromItem = { kind: 'derived', query, lateral: false, span };
  const body: QueryBody = { kind: 'select', distinct: false, items, from, windows: [], span };
  return { kind: 'query', body, orderBy: [], span };
}

/** A bare name in double quotes as the text that BigQuery and MySQL take it for. */
export function quotedAsText(syntax: Expression): Expression {
  if (syntax.kind !== 'name' || syntax.parts.length > 1) return syntax;
  const [{ text, doubleQuoted, span }] = syntax.parts;
  return doubleQuoted ? { kind: 'string', value: text, span } : syntax;
}

const NO_NAME =
  /^(?:[^\p{L}\p{N}]*$|\d{4}-\d\d-\d\d|(?:Africa|America|Asia|Australia|Europe|Pacific)\/)/u;

/** Whether double quotes hold only punctuation, a date or a time zone, which rarely name a column. */
export function isPlainlyText(syntax: Expression): boolean {
  const text = quotedAsText(syntax);
  return text.kind === 'string' && NO_NAME.test(text.value);
}
