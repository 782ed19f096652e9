/** Arrays, structs and maps, and reaching into them. */
import type { Parser } from '../cursor.ts';
import type { Expression } from '../syntax.ts';
import { asOneValue, fieldOf, opaqueOf } from './build.ts';
import { atQuery } from './parentheses.ts';
import { parseStar } from './star.ts';
import { parseTypeName } from './typeName.ts';

export function parseItemsUntil(
  p: Parser,
  closer: string,
  item = () => p.expression(),
): Expression[] {
  const items: Expression[] = [];
  while (!p.at(closer)) {
    items.push(item());
    if (!p.accept(',')) break;
  }
  p.expect(closer);
  return items;
}

export function parseArray(p: Parser): Expression {
  const { start } = p.token;
  const type = p.at('array', '<') ? parseTypeName(p, false) : undefined;
  p.accept('array');
  if (p.at('(') && (atQuery(p, 1) || (p.peek().key === '(' && atQuery(p, 2) && !type))) {
    const query = asOneValue(p.parenthesised(() => p.query()));
    return { kind: 'arrayQuery', query, span: p.spanFrom(start) };
  }
  const items = parseItemsUntil(p, p.expectAny('[', '(') === '[' ? ']' : ')');
  const span = p.spanFrom(start);
  const operand: Expression = { kind: 'array', items, span };
  return type ? { kind: 'cast', operand, type, span } : operand;
}

/** `STRUCT(a AS x, b)` and `STRUCT<x INT64>(a)`. */
export function parseStruct(p: Parser): Expression {
  const { start } = p.token;
  if (p.peek().key === '<') parseTypeName(p);
  else p.take();
  p.expect('(');
  const fields = parseItemsUntil(p, ')', () => {
    const value = p.expression();
    if (p.accept('as')) p.label();
    return value;
  });
  return opaqueOf('A struct', 'struct', fields, p.spanFrom(start));
}

/** `{'a': 1}`, which is a struct or a map. */
export function parseBraces(p: Parser): Expression {
  const { start } = p.token;
  p.accept('map');
  p.expect('{');
  const values = parseItemsUntil(p, '}', () => {
    if (p.peek().key === ':') p.skip();
    else if (!p.at('*')) throw p.unexpected('a key and ":"');
    p.accept(':');
    return p.expression();
  });
  return opaqueOf('A value in braces', 'struct', values, p.spanFrom(start));
}

/** In `a[i:j]` the colon is a slice's, and not that of a path. */
function parseIndex(p: Parser): Expression {
  if (!p.atName() || p.peek().key !== ':') return p.expression();
  const name = p.name();
  return { kind: 'name', parts: [name], span: name.span };
}

export function parseSubscript(p: Parser, operand: Expression, start: number): Expression {
  p.expect('[');
  const from =
    p.peek().key === '(' && p.acceptAny('offset', 'safe_offset', 'ordinal', 'safe_ordinal');
  const index = p.at(':') ? undefined : parseIndex(p);
  if (index && p.accept(']')) {
    const span = p.spanFrom(start);
    if (!from) return { kind: 'subscript', operand, index, span };
    const what = `A subscript with ${from.toUpperCase()}`;
    return { ...opaqueOf(what, from, [operand, index], span), isPart: true };
  }
  if (!p.accept(':')) throw p.unexpected('"]"');
  const last = p.at(']') ? undefined : p.expression();
  p.expect(']');
  const operands = [operand, index, last].filter((each) => each !== undefined);
  return { ...opaqueOf('A slice of an array', 'slice', operands, p.spanFrom(start)), isPart: true };
}

/** `(value).field`, and Snowflake's `value:field`. */
export function parseField(p: Parser, operand: Expression, start: number): Expression {
  p.take();
  if (p.at('[')) return operand;
  if (p.at('*')) return { ...parseStar(p, [], start), value: operand };
  const { text } = p.label('a field');
  return fieldOf(operand, text, p.spanFrom(start));
}
