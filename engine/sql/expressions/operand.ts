/** Whatever can stand before or between operators. */
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Expression, TypeName, When } from '../syntax.ts';
import { spanOf } from '../token.ts';
import { asOneValue, callOf, castOf, opaqueOf } from './build.ts';
import { parseCall } from './calls.ts';
import {
  atInterval,
  atTypedLiteral,
  parseInterval,
  parseNumberLiteral,
  parseStringLiteral,
  parseTypedLiteral,
} from './literals.ts';
import { parseArray, parseBraces, parseItemsUntil, parseStruct } from './nested.ts';
import { atParameter, parseParameter } from './parameters.ts';
import { parseOperatorSymbol } from './symbols.ts';
import { parseQueryOrList } from './parentheses.ts';
import { POWER } from './precedence.ts';
import { parseStar } from './star.ts';
import { parseSpecialForm } from './specialForms.ts';
import { parseTypeName } from './typeName.ts';

const CALLED_WITHOUT_PARENTHESES = wordSet(`
  current_date current_time current_timestamp localtime localtimestamp current_user session_user
`);

/** Reserved words that are also functions. */
const KEYWORD_FUNCTIONS = wordSet('left right isnull like ilike any some collate');

function parseSigned(p: Parser): Expression {
  const { start } = p.token;
  const operator = parseOperatorSymbol(p);
  const usual = operator === '-' || operator === '+' ? POWER.sign : POWER.other;
  const operand = p.expression(p.grammar?.powers.get(`prefix ${operator}`) ?? usual);
  const span = p.spanFrom(start);
  if (operator !== '-' || operand.kind !== 'number') {
    return { kind: 'operator', operator, operands: [operand], span };
  }
  const text = operand.text.startsWith('-') ? operand.text.slice(1) : `-${operand.text}`;
  return { kind: 'number', text, span };
}

function parseParenthesised(p: Parser): Expression {
  const { start } = p.token;
  const inner = parseQueryOrList(p);
  const span = p.spanFrom(start);
  if (!Array.isArray(inner)) return { kind: 'subquery', query: asOneValue(inner), span };
  return inner.length === 1 ? inner[0] : { kind: 'row', items: inner, span };
}

function parseCase(p: Parser): Expression {
  const { start } = p.take();
  const operand = p.at('when') ? undefined : p.expression();
  const whens: When[] = [];
  do {
    const from = p.token.start;
    p.expect('when');
    const when = p.expression();
    p.expect('then');
    // oxlint-disable-next-line unicorn/no-thenable -- This is SQL's THEN, and never a function.
    whens.push({ when, then: p.expression(), span: p.spanFrom(from) });
  } while (p.at('when'));
  const otherwise = p.accept('else') ? p.expression() : undefined;
  p.expect('end');
  return { kind: 'case', operand, whens, otherwise, span: p.spanFrom(start) };
}

/** Also TRY_CAST and SAFE_CAST. */
function parseCast(p: Parser): Expression {
  const { start, key } = p.take();
  p.expect('(');
  const operand = p.expression();
  p.expect('as');
  const type = parseTypeName(p);
  const format = p.accept('format') ? p.expression() : undefined;
  p.expect(')');
  const span = p.spanFrom(start);
  if (!format) {
    return { kind: 'cast', operand, type, ...(key !== 'cast' && { orNull: true }), span };
  }
  const operands = [operand, format];
  return { kind: 'opaque', what: 'CAST with FORMAT', label: key, operands, type, span };
}

/** `, type` or `USING charset`. A character set other than the usual one is a type that we lack. */
function parseConversion(p: Parser): TypeName {
  const isCharset = p.expectAny(',', 'using') === 'using';
  const type = parseTypeName(p);
  return isCharset && type.name === 'utf8mb4' ? { ...type, name: 'char' } : type;
}

/** The order of its value and its type depends on the dialect, so without one it is skipped. */
function parseConvert(p: Parser): Expression {
  const { start, key } = p.take();
  if (p.grammar?.hasCastWords) {
    const parts = p.parenthesised(() => ({ operand: p.expression(), type: parseConversion(p) }));
    return { kind: 'cast', ...parts, span: p.spanFrom(start) };
  }
  p.skip();
  const span = p.spanFrom(start);
  return opaqueOf(key.toUpperCase(), p.excerpt(span), [], span);
}

/** One token whose value we cannot know. Two are the same value if their text is the same. */
function parseOpaqueToken(p: Parser, what: string): Expression {
  const span = spanOf(p.take());
  return opaqueOf(what, p.text.slice(span.start, span.end).replace(/\s+/g, ' '), [], span);
}

/** A column, a qualified star or a call. */
function parseNamed(p: Parser): Expression {
  const { start } = p.token;
  const parts = [p.label()];
  while (p.accept('.')) {
    if (p.at('*')) return parseStar(p, parts, start);
    parts.push(p.label('a column name'));
  }
  if (!p.at('(')) {
    const span = p.spanFrom(start);
    const { text } = parts[0];
    const isVariable = parts.length === 1 && p.declared.variables.has(text);
    return isVariable
      ? opaqueOf("A script's variable", text, [], span)
      : { kind: 'name', parts, span };
  }
  if (p.at('(', '+', ')')) {
    const column: Expression = { kind: 'name', parts, span: p.spanFrom(start) };
    p.expect('(', '+', ')');
    p.joinMarks++;
    const what = "The (+) outer join outside a SELECT's WHERE";
    return { ...opaqueOf(what, '(+)', [column], p.spanFrom(start)), isJoinMark: true };
  }
  // `safe.log(x)` and `x.abs()` are not the plain function of that name.
  if (parts.length > 1 && parts[0].text !== 'pg_catalog') {
    const text = parts.map((part) => part.text).join('.');
    return parseCall(p, { text, doubleQuoted: false, span: p.spanFrom(start) }, start);
  }
  return parseCall(p, parts[parts.length - 1], start);
}

function parseWord(p: Parser): Expression {
  const { start, key } = p.token;
  if (p.peek().key === '(') {
    if (p.accept('exists')) {
      return { kind: 'exists', query: p.parenthesised(() => p.query()), span: p.spanFrom(start) };
    }
    if (p.accept('row', '(')) {
      return { kind: 'row', items: parseItemsUntil(p, ')'), span: p.spanFrom(start) };
    }
    if (key === 'try_cast' || key === 'safe_cast') return parseCast(p);
    if (key === 'convert' || key === 'try_convert') return parseConvert(p);
    if (key === 'struct') return parseStruct(p);
    if (key === 'operator') return parseSigned(p);
    if (key === 'columns') throw p.unsupported('COLUMNS', p.token, 'List the columns.');
    if (KEYWORD_FUNCTIONS.has(key) || CALLED_WITHOUT_PARENTHESES.has(key)) return parseNamed(p);
  }
  if (CALLED_WITHOUT_PARENTHESES.has(key)) return callOf(key, [], spanOf(p.take()));
  if (p.at('struct', '<') && p.peek(2).kind !== 'number') return parseStruct(p);
  if (p.at('map', '{')) return parseBraces(p);
  if (p.grammar?.hasCastWords && p.accept('binary')) {
    return castOf(p.expression(POWER.exponent), 'binary', p.spanFrom(start));
  }
  if (key === 'binary' && p.peek().kind === 'string') {
    p.take();
    return opaqueOf('BINARY', key, [parseStringLiteral(p)], p.spanFrom(start));
  }
  if (p.at('next', 'value', 'for')) throw p.unsupported('NEXT VALUE FOR');
  if (atInterval(p)) return parseInterval(p);
  if (atTypedLiteral(p)) return parseTypedLiteral(p);
  if (!p.atName() && !p.atReservedName()) throw p.unexpected('an expression');
  return parseSpecialForm(p) ?? parseNamed(p);
}

export function parseOperand(p: Parser): Expression {
  const { start, key, kind } = p.token;
  if (kind === 'number') return parseNumberLiteral(p);
  if (kind === 'string') return parseStringLiteral(p);
  if (kind === 'quoted' || kind === 'delimited') return parseNamed(p);
  if (atParameter(p)) return parseParameter(p);
  if (kind === 'parameter') return parseOpaqueToken(p, 'A system variable');
  if (kind === 'macro') return parseOpaqueToken(p, 'A dbt macro');
  if (kind === 'bits') return parseOpaqueToken(p, 'A string of bits or bytes');
  switch (key) {
    case 'null':
    case 'default':
      return { kind: key, span: spanOf(p.take()) };
    case 'true':
    case 'false':
      return { kind: 'boolean', value: key === 'true', span: spanOf(p.take()) };
    case 'not':
    case '!':
      p.take();
      return {
        kind: 'not',
        operand: p.expression(key === 'not' ? POWER.not : POWER.sign),
        span: p.spanFrom(start),
      };
    case '-':
    case '+':
    case '~':
    case '@':
    case '@@':
    case '@-@':
    case '!!':
    case '|/':
    case '||/':
      return parseSigned(p);
    case '(':
      return parseParenthesised(p);
    case '*':
      return parseStar(p, [], start);
    case '[':
    case 'array':
      return parseArray(p);
    case 'case':
      return parseCase(p);
    case 'cast':
      return parseCast(p);
    case '{':
      return parseBraces(p);
    default:
      return parseWord(p);
  }
}
