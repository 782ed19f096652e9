import type { Cursor } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { TypeName } from '../syntax.ts';

/** The words that may follow a type's first word. */
const SECOND_WORDS = new Map([
  ['double', ['precision']],
  ['character', ['varying']],
  ['char', ['varying']],
  ['nchar', ['varying']],
  ['bit', ['varying']],
  ['national', ['character', 'char']],
  ['signed', ['integer', 'int']],
  ['unsigned', ['integer', 'int']],
]);

/** ClickHouse's wrappers, which leave the values as they are. */
const WRAPPERS = wordSet('nullable lowcardinality');

const NESTED_TYPES = wordSet('array map struct row tuple list nested variant object');

function parseArguments(p: Cursor): number[] {
  const args = p.parenthesisedList(() => {
    // As in varchar(max) and DateTime('UTC').
    if (p.accept('max')) return [];
    if (p.atKind('string')) {
      if (p.token.text.toUpperCase() !== 'UTC') {
        throw p.unsupported('A type with a time zone other than UTC');
      }
      p.take();
      return [];
    }
    const sign = p.accept('-') ? -1 : 1;
    if (!p.atKind('number') || !/^\d+$/.test(p.token.text)) throw p.unexpected('a whole number');
    const size = sign * Number(p.take().text);
    p.acceptAny('char', 'byte');
    return [size];
  });
  return args.flat();
}

export function parseTypeName(p: Cursor): TypeName {
  const { start } = p.token;
  if (WRAPPERS.has(p.token.key) && p.peek().key === '(') {
    p.take();
    const inner = p.nested(() => p.parenthesised(() => parseTypeName(p)));
    return { ...inner, span: p.spanFrom(start) };
  }
  if (NESTED_TYPES.has(p.token.key)) throw p.unsupported(`The type ${p.token.key.toUpperCase()}`);
  const first = p.qualifiedName('a type').at(-1)?.text.toLowerCase() ?? '';
  const words = [first];
  const take = (...keys: string[]): void => {
    if (p.accept(...keys)) words.push(...keys);
  };
  SECOND_WORDS.get(first)?.forEach((word) => take(word));
  if (first === 'national') take('varying');

  if (first === 'enum' && p.at('(')) {
    p.skip();
    const span = p.spanFrom(start);
    p.noteReading(
      'ENUM was read as text, so it takes any value, sorts by code point, and has no numbers for its labels.',
      span,
    );
    return { name: 'text', args: [], span };
  }
  if (/^(?:enum\d*|set)$/.test(first)) {
    throw p.unsupported(`The type ${first.toUpperCase()}`, p.spanFrom(start));
  }
  const args = p.at('(') ? parseArguments(p) : [];
  take('with', 'time', 'zone');
  take('without', 'time', 'zone');
  take('with', 'local', 'time', 'zone');
  take('unsigned');
  p.accept('signed');
  if (p.at('zerofill')) throw p.unsupported('ZEROFILL');
  if (first === 'interval' && p.atAny('year', 'month', 'day', 'hour', 'minute', 'second')) {
    throw p.unsupported('An INTERVAL type with fields');
  }
  if (p.atAny('[', 'array')) throw p.unsupported('An array type', { start, end: p.token.end });
  return { name: words.join(' '), args, span: p.spanFrom(start) };
}
