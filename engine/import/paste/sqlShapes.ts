/** What SQL looks like from a distance, without parsing it. */
import { nearName } from '../../base/nearName.ts';
import { wordSet } from '../../sql/keywords.ts';
import { withoutQuotes } from './lineScanner.ts';

const NAME = /[\p{L}\p{N}_$#@.`"[\]-]+/u.source;
const OBJECT = [
  'table|view|index|schema|database|catalog|sequence|type|domain|function|procedure|trigger',
  'extension|role|user|macro|statistics|stats|policy|rule|binding|dictionary|warehouse',
].join('|');
const MODIFIERS = [
  'or (?:replace|alter)|temp|temporary|global|local|session|unlogged|external|unique|virtual',
  'materialized|recursive|transient|volatile|secure|(?:non)?clustered|columnstore|foreign',
  'unbounded|multiset|algorithm ?= ?\\w+|definer ?= ?\\S+|sql security \\w+',
].join('|');

const AFTER_TABLE_NAME =
  '(?:as|like|clone|using|with|engine|select|on|to|partition\\w*|stored|comment|options|location|distributed|properties)\\b';

/** Many statements start with an English verb, so a start is more than the first word. */
const STATEMENT_START = new RegExp(
  `^(?:${[
    '(?:\\( ?)*select\\b(?![|:,.])',
    `(?:\\( ?)*with (?!(?:ties|rollup|cube|data|ordinality)\\b)(?:recursive )?${NAME} ?(?:\\([^)]*\\) ?|\\([^)]*$)?(?:$|as\\b|using key)`,
    "values ?(?:(?:row ?)?\\(|[\\d'])",
    `from ${NAME} select\\b`,
    'explain (?:\\(|(?:\\w+(?: ?= ?\\S+?)?,? ){0,4}(?:select|with|insert|update|delete|from)\\b)',
    `create(?: (?:${MODIFIERS}))* (?:table|view) (?:if not exists )?${NAME} ?(?:[(;]|${AFTER_TABLE_NAME})`,
    `create(?: (?:${MODIFIERS}))* (?!table|view)(?:${OBJECT}) `,
    `(?:drop|alter)(?: (?:${MODIFIERS}))* (?:${OBJECT}) `,
    `(?:insert|replace|upsert|merge)(?: (?:or \\w+|ignore|all))? (?:into|overwrite) ${NAME}`,
    `insert ${NAME} ?(?:\\(|values?\\b|select\\b|set\\b)`,
    `update (?:or \\w+ )?${NAME}(?:,| .*?\\bset| set) `,
    `delete (?:${NAME} )?from\\b`,
    `delete ${NAME} where\\b`,
    '(?:truncate|rename) table\\b',
    `(?:call ${NAME} ?\\(|exec(?:ute)? ${NAME}(?: ?[@(']|$(?<=_\\w+)))`,
    `copy ${NAME} ?(?:\\(|from |to )`,
    `set (?:(?:session|global|local|variable) )?[\\w@.'"\`]+ ?(?::?=|to \\S+$|(?:on|off)\\b)`,
    'set (?:names|time zone|transaction|identity_insert)\\b',
    'copy ?\\((?: ?$| ?select| ?with)',
    'desc(?:ribe)? (?:select|with)\\b',
    'declare @',
    'if (?:not )?(?:object_id|exists) ?\\(',
    'load data\\b',
    '(?:begin|commit|rollback|start) tran',
  ].join('|')})`,
  'iu',
);

/** These are statements only when little else is on the line. */
const SHORT_STATEMENT = new RegExp(
  `^(?:begin|commit|rollback|vacuum|checkpoint|analyze|pragma \\w+.*|show \\w+(?: \\w+)?` +
    `|(?:use|table|from|truncate|(?:analyze|optimize|refresh)(?: table)?) ${NAME}) ?;?$`,
  'iu',
);

const QUERY_WORDS = wordSet('select with values table from explain');
const COMMAND_WORDS = wordSet(`
  create insert replace upsert merge update delete drop alter truncate rename copy load import
  set reset unset use pragma show desc describe analyze analyse vacuum optimize refresh comment
  begin start commit rollback savepoint release end abort lock unlock flush grant revoke admin
  prepare execute exec deallocate declare call do attach detach install checkpoint cache uncache
  system compute invalidate msck reindex cluster discard print if`);

/** A statement cannot end on one of these. */
const LEADING_WORDS = wordSet(`
  select from where and or not in is like ilike between exists on using join by having as case when
  then else union intersect except minus all distinct with recursive into values set limit offset
  top table view explain qualify left right inner outer cross natural lateral over interval escape
  create insert update delete drop alter replace buckets partitions default references`);

const OTHER_KEYWORDS = wordSet(`
  isnull notnull null true false unknown end asc desc nulls first last order group full semi anti any some fetch
  next rows row only window partition range groups preceding following unbounded current filter
  within for cast date timestamp time zone at if index unique primary foreign key constraint check
  add column temp temporary materialized engine comment distributed clustered sorted stored settings
  format collate div mod xor regexp rlike similar to of int integer bigint text varchar boolean
  double precision ignore respect force use straight_join apply percent ties rollup cube sets
  grouping conflict do nothing duplicate cascade returning final global asof prewhere analyze verbose`);

const CLAUSE_WORDS = wordSet(`
  from where and or join left right inner full cross natural on using group order having limit
  offset fetch union intersect except qualify window values set when else end as`);

const firstWord = (text: string): string => /^[\s(]*(\w*)/.exec(text)![1].toLowerCase();

export function isKeyword(word: string): boolean {
  const lower = word.toLowerCase();
  return LEADING_WORDS.has(lower) || OTHER_KEYWORDS.has(lower);
}

/** A word such as CREATE in capitals, or in small letters with some mark of SQL after it. */
export function startsWithCommand(text: string): boolean {
  if (!COMMAND_WORDS.has(firstWord(text))) return false;
  return (
    /^\s*[A-Z]+\s+[\w"`([]/.test(text) || /^\s*[a-z]+\s.*(?:[=_]|\([^)]*$|\bas\s*$)/.test(text)
  );
}

export function startsWithClause(text: string): boolean {
  return CLAUSE_WORDS.has(firstWord(text));
}

/** `following` is the text of the next few lines, as `SELECT` or `WITH` may stand alone. */
export function looksLikeStatement(line: string, following = ''): boolean {
  const opening = withoutQuotes(line.slice(0, 400));
  if (opening === '') return false;
  if (
    STATEMENT_START.test(opening) ||
    STATEMENT_START.test(`${opening} ${withoutQuotes(following)}`)
  ) {
    return true;
  }
  const isSentenceCase = /^[A-Z][a-z]/.test(opening);
  return !isSentenceCase && SHORT_STATEMENT.test(opening);
}

/** As in `SELCT a FROM t` or `INSRT INTO t`. */
export function looksLikeSlip(line: string): boolean {
  if (!/\b(?:from|into|table|values|set)\b/i.test(line)) return false;
  const word = firstWord(line);
  if (/^\w+(?:ed|s|ing)$/.test(word)) return false;
  const near = nearName(word, ['select', 'insert', 'create', 'update', 'delete']);
  return near !== undefined && near !== word;
}

/** pg_dump sets things up with these. */
const DUMP_CALL = /^\s*select\s+(?:pg_catalog\.)?(?:set_config|setval)\s*\(\)\s*$/i;

export type StatementKind = 'query' | 'command' | 'unknown';

export function kindOfStatement(outline: string): StatementKind {
  if (/^\s*\(/.test(outline)) return 'query';
  const word = firstWord(outline);
  if (DUMP_CALL.test(outline)) return 'command';
  if (!QUERY_WORDS.has(word)) return COMMAND_WORDS.has(word) ? 'command' : 'unknown';
  const writes = /(?<![\w.])(?:into|delete\s+from|update\s+\S+(?:\s+\S+){0,2}\s+set)\b/i;
  return writes.test(outline) ? 'command' : 'query';
}

/** Whether a statement could end with `tail`, the outline of its latest line. */
export function couldEnd(head: string, tail: string): boolean {
  const lastWord = /(?:^|[^\w.])(\w+)$/.exec(tail.slice(-30))?.[1].toLowerCase();
  if (lastWord === undefined) return /[\p{L}\p{N}_)'"\]?]$/u.test(tail.slice(-2));
  const isSetting = /^\s*(?:set|pragma|use|show)\s+\S/i.test(head);
  return (
    isSetting || !LEADING_WORDS.has(lastWord) || /\b(?:default\s+values|by\s+all)$/i.test(tail)
  );
}

/** Whether `line`, which looks like a statement, is rather a part of the one before it. */
export function continues(outline: string, line: string): boolean {
  const [before, next] = [firstWord(outline), firstWord(line)];
  if (/^\s*\(/.test(line)) return before !== 'insert' || !/\bvalues[\s(),]+$/i.test(outline);
  if (/^\s*(?:values|from|table)\b/i.test(line)) return true;
  if (before === 'if') return !/\b(?:drop|create|insert|begin)\b/i.test(outline);
  const hasBody = /\b(?:select|values?)\b/i.test(outline);
  if (['explain', 'describe', 'with'].includes(before)) return !hasBody;
  if (next === 'set') {
    return /\b(?:update|alter|insert)\b/i.test(outline) && !/\b(?:set|values)\b/i.test(outline);
  }
  if (before === 'alter') return /^\s*(?:drop|alter)\s+(?!table|view)/i.test(line);
  if (next !== 'select' && next !== 'with') return false;
  if (before === 'create' && /\bas\s+with\b/i.test(outline)) return !hasBody;
  if (before === 'create') {
    return /\btable\s+[^(]*$/i.test(outline) && !/\b(?:as|like|select)\b/i.test(outline);
  }
  return (
    ['insert', 'replace', 'upsert', 'from'].includes(before) &&
    !hasBody &&
    !/\bset\b/i.test(outline)
  );
}
