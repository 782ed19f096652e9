/** Aliases, and how they are told from the clauses of other dialects. */
import type { Cursor } from '../cursor.ts';
import { parseTypeName } from '../expressions/typeName.ts';
import { CLAUSE_WORDS, wordSet } from '../keywords.ts';
import type { Alias, Name } from '../syntax.ts';
import { spanOf } from '../token.ts';

/** What may come after an alias, and never after the first word of a clause. */
const AFTER_ALIAS = wordSet(`
  , ) ; from where on using group order having limit offset union intersect except window
`);

const JOIN_STARTS = wordSet('join left right inner full cross natural');

/** Clause words that a join's own words follow, as in ASOF LEFT JOIN. */
const JOIN_MODIFIERS = wordSet('anti asof final global paste positional semi');

/** Reserved words that PostgreSQL takes as a column's label without AS. */
const BARE_LABELS = wordSet(`
  all any asc both case cast check constraint cross default desc distinct else end false foreign
  full inner join lateral leading left natural null outer primary references right some table then
  trailing true unique using when
`);

function atLastWord(p: Cursor): boolean {
  const next = p.peek();
  return next.kind === 'end' || AFTER_ALIAS.has(next.key);
}

function atBareAlias(p: Cursor): boolean {
  const { key } = p.token;
  if (!p.atName()) return false;
  if (!CLAUSE_WORDS.has(key)) return true;
  // FINAL is ClickHouse's modifier, unless the text also uses it to qualify a column.
  if (key === 'final') return /\bfinal\./i.test(p.text);
  return atLastWord(p) || (JOIN_STARTS.has(p.peek().key) && !JOIN_MODIFIERS.has(key));
}

function takeBareAlias(p: Cursor): Name {
  p.bareAlias = p.token;
  return p.label();
}

export function parseColumnAlias(p: Cursor): Name | undefined {
  if (p.accept('as')) {
    if (p.at('from') && !atLastWord(p)) throw p.unexpected('a name');
    if (!p.atKind('string')) return p.label();
    const token = p.take();
    return { text: token.text, doubleQuoted: true, span: spanOf(token) };
  }
  const isLabel = (BARE_LABELS.has(p.token.key) || p.at('final')) && atLastWord(p);
  return isLabel || atBareAlias(p) ? takeBareAlias(p) : undefined;
}

function parseAliasColumn(p: Cursor): Name {
  const name = p.name('a column name');
  // Only functions that cannot run need their columns' types.
  if (p.atName()) p.noteOmitted(parseTypeName(p).span.start);
  return name;
}

export function parseTableAlias(p: Cursor): Alias | undefined {
  const { start } = p.token;
  let name: Name;
  if (p.accept('as')) {
    if (p.at('of') && !atLastWord(p) && !p.atName(1)) throw p.unsupported('Time travel with AS OF');
    // Spark names only the columns, as in `VALUES (1) AS (a)`.
    name = p.at('(')
      ? { text: 'values', doubleQuoted: false, span: p.spanFrom(start) }
      : p.name('an alias');
  } else if (atBareAlias(p)) {
    name = takeBareAlias(p);
  } else {
    return undefined;
  }
  const hasColumns = p.at('(') && !p.at('(', 'nolock');
  return { name, columns: hasColumns ? p.parenthesisedList(() => parseAliasColumn(p)) : [] };
}
