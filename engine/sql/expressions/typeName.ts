/** Type names. One that we cannot take apart keeps its text as its name. */
import type { Cursor } from '../cursor.ts';
import { TIME_UNITS, wordSet } from '../keywords.ts';
import type { TypeName } from '../syntax.ts';

type Spelling = Omit<TypeName, 'span'>;

/** The words that may follow a type's first word. */
const SECOND_WORDS = new Map([
  ['double', ['precision']],
  ['character', ['varying']],
  ['char', ['varying']],
  ['nchar', ['varying']],
  ['bit', ['varying']],
  ['national', ['character', 'char', 'varying']],
  ['signed', ['integer', 'int']],
  ['unsigned', ['integer', 'int']],
]);

const LAST_WORDS = [
  'with time zone',
  'without time zone',
  'with local time zone',
  'unsigned',
  'zerofill',
].map((phrase) => phrase.split(' '));

/** ClickHouse's wrappers, which leave the values as they are. */
const WRAPPERS = wordSet('nullable lowcardinality');

const MACRO_TYPE = /\btype_(string|timestamp|float|numeric|bigint|int|boolean)\(/;

const TAKES_ANGLES = wordSet('array struct map range');

/** The `>` may be the first character of a longer symbol, as in `ARRAY<ARRAY<int>>`. */
function closeAngle(p: Cursor): void {
  if (!p.token.key.startsWith('>')) throw p.unexpected('">"');
  p.seek(p.token.start + 1);
}

function skipAngles(p: Cursor): void {
  let open = 0;
  do {
    if (p.token.key.startsWith('>')) {
      open--;
      closeAngle(p);
    } else {
      if (p.atStatementEnd() || p.at(')')) throw p.unexpected('">"');
      if (p.at('<')) open++;
      p.skip();
    }
  } while (open > 0);
}

function asWritten(p: Cursor, start: number): Spelling {
  return { name: p.text.slice(start, p.end).replace(/\s+/g, ' ').toLowerCase(), args: [] };
}

/** Nothing, unless each is a whole number or changes nothing, as in `varchar(max)`. */
function parseSizes(p: Cursor): number[] | undefined {
  const { start } = p.token;
  p.skip();
  const args = p.text.slice(start + 1, p.end - 1).split(',');
  const sizes = args
    .filter((arg) => !/^\s*(?:max|'utc')\s*$/i.test(arg))
    .map((arg) => Number(/^\s*(-?\d+)(?:\s+(?:char|byte))?\s*$/i.exec(arg)?.[1]));
  return sizes.every(Number.isInteger) ? sizes : undefined;
}

function parseLabel(p: Cursor): string {
  if (!p.atKind('string') && !p.atKind('quoted')) throw p.unexpected('a label in quotes');
  return p.take().text;
}

/** As in `interval day to second(3)`. Tells whether there were any. */
function skipIntervalFields(p: Cursor): boolean {
  if (!TIME_UNITS.has(p.token.key)) return false;
  do {
    p.label('a unit');
    if (p.at('(')) p.skip();
  } while (p.accept('to'));
  return true;
}

function parseNamedType(p: Cursor): Spelling {
  const path = p.atAny('array', 'table') ? [p.label()] : p.qualifiedName('a type');
  const { text: first, span } = path[path.length - 1];
  const qualifier = path.slice(0, -1).map(({ text }) => text);
  const words = [first, ...(SECOND_WORDS.get(first) ?? []).filter((word) => p.accept(word))];
  if (first === 'enum' && p.at('(') && p.peek(2).key !== '=') {
    return { name: first, args: [], labels: p.parenthesisedList(() => parseLabel(p)) };
  }
  if (TAKES_ANGLES.has(first) && p.at('<')) {
    skipAngles(p);
    return asWritten(p, span.start);
  }
  const args = p.at('(') ? parseSizes(p) : [];
  words.push(...LAST_WORDS.filter((last) => p.accept(...last)).flat());
  p.accept('signed');
  if (!args || (first === 'interval' && skipIntervalFields(p))) return asWritten(p, span.start);
  return { name: words.join(' '), args, ...(qualifier.length > 0 && { qualifier }) };
}

function arrayOf(element: Spelling): Spelling {
  return { ...element, dimensions: (element.dimensions ?? 0) + 1 };
}

function parseSpelling(p: Cursor): Spelling {
  if (p.atKind('macro')) {
    return { name: MACRO_TYPE.exec(p.take().text)?.[1] ?? 'variant', args: [] };
  }
  const inner = (): Spelling => p.nested(() => parseTypeName(p));
  if (WRAPPERS.has(p.token.key) && p.peek().key === '(') {
    p.take();
    return p.parenthesised(inner);
  }
  if (p.at('array', '(') && p.accept('array')) return arrayOf(p.parenthesised(inner));
  if (!p.accept('array', '<')) return parseNamedType(p);
  const element = inner();
  closeAngle(p);
  return arrayOf(element);
}

/** In `ARRAY<int>[1]` the brackets are not the type's, so it does not `takeBrackets`. */
export function parseTypeName(p: Cursor, takeBrackets = true): TypeName {
  const { start } = p.token;
  let type = parseSpelling(p);
  while (takeBrackets && p.atAny('[', 'array')) {
    p.accept('array');
    if (p.at('[')) p.skip();
    type = arrayOf(type);
  }
  return { ...type, span: p.spanFrom(start) };
}
