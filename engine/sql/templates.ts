/** The Jinja tags of a dbt model. Each is one token, so spans point into the text as written. */
import { makeToken, matchAt, type Token } from './token.ts';

const CLOSERS = new Map(Object.entries({ '{{': '}}', '{%': '%}', '{#': '#}' }));
const JINJA_STRING = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/y;
const RELATION = /^(ref|source)\s*\(([^()]*)\)$/;
const PLAIN_ARGUMENT = /^\s*(?:(?:source|table)_name\s*=\s*)?(['"])([^'"]+)\1\s*$/;
const END_OF_SET = /\{%[-+]?\s*endset\s*-?%\}/g;

/** Statements that write no SQL and choose none. */
const SILENT_STATEMENT = /^(?:set|do|import|from|(?:end)?snapshot)\b/;

export const PASTE_COMPILED =
  'Paste the compiled SQL, which dbt compile writes under target/compiled.';
const CONTROL_FLOW = `Jinja's control flow is not supported. ${PASTE_COMPILED}`;

export function atTag(text: string, start: number): boolean {
  return CLOSERS.has(text.slice(start, start + 2));
}

/** Where the tag at `start` ends. Its strings and dictionaries may hold closing braces. */
function endOfTag(text: string, start: number): number | undefined {
  const closer = CLOSERS.get(text.slice(start, start + 2)) ?? '';
  if (closer === '#}') {
    const close = text.indexOf(closer, start + 2);
    return close < 0 ? undefined : close + 2;
  }
  let open = 0;
  for (let at = start + 2; at < text.length; at += matchAt(JINJA_STRING, text, at)?.length ?? 1) {
    if (open === 0 && text.startsWith(closer, at)) return at + 2;
    if (text[at] === '{') open++;
    if (text[at] === '}') open--;
  }
  return undefined;
}

/** `ref('package', 'model', v=2)` is the model, and `source('shop', 'orders')` is shop.orders. */
function relationName(code: string): string | undefined {
  if (code === 'this') return code;
  const [, macro, args = ''] = RELATION.exec(code) ?? [];
  const names = args.split(',').flatMap((arg) => PLAIN_ARGUMENT.exec(arg)?.[2] ?? []);
  if (macro === 'ref') return names.at(-1);
  return names.length === 2 ? names.join('.') : undefined;
}

function readStatement(text: string, code: string, start: number, end: number): Token | number {
  if (!SILENT_STATEMENT.test(code)) return makeToken('unsupported', CONTROL_FLOW, start, end);
  if (!code.startsWith('set') || code.includes('=')) return end;
  END_OF_SET.lastIndex = end;
  return END_OF_SET.test(text)
    ? END_OF_SET.lastIndex
    : makeToken('invalid', 'This {% set %} has no {% endset %}.', start, end);
}

/** The tag at `start`, or the place where it ends if it leaves nothing in the SQL. */
export function readTag(text: string, start: number): Token | number {
  const opener = text.slice(start, start + 2);
  const end = endOfTag(text, start);
  if (end === undefined) {
    const message = `This ${opener} has no closing ${CLOSERS.get(opener)}.`;
    return makeToken('invalid', message, start, text.length);
  }
  const code = text
    .slice(start + 2, end - 2)
    .replace(/^[-+]|-$/g, '')
    .trim();
  if (opener === '{%') return readStatement(text, code, start, end);
  if (opener === '{#' || /^config\s*\(/.test(code)) return end;
  const relation = relationName(code);
  return relation === undefined
    ? makeToken('macro', code, start, end)
    : makeToken('delimited', relation.toLowerCase(), start, end);
}

/** A string with tags in it, as `'{{ var('start') }}'`, whose value only dbt knows. */
export function readTemplatedString(text: string, start: number): Token | undefined {
  const quote = text[start];
  for (let at = start + 1; at < text.length;) {
    if (text.startsWith(quote + quote, at)) at += 2;
    else if (text[at] === quote) {
      return makeToken('macro', text.slice(start, at + 1), start, at + 1);
    } else at = atTag(text, at) ? (endOfTag(text, at) ?? text.length) : at + 1;
  }
  return undefined;
}

export function isTemplatedString({ kind, text }: Token): boolean {
  return kind === 'macro' && /^['"]/.test(text) && /\{[{%]/.test(text);
}

/** The name that a variable stands for, as far as it tells: `var('orders')` is orders. */
export function variableName(code: string): string | undefined {
  const found = /^(?:env_)?var\(\s*['"](\w+)|^([\w.]+)$/.exec(code);
  return (found?.[1] ?? found?.[2])?.toLowerCase();
}

/** How many positions `dbt_utils.group_by(3)` groups by. */
export function groupedPositions(code: string): number | undefined {
  const count = /^dbt_utils\.group_by\(\s*(?:n\s*=\s*)?([1-9]\d{0,2})\s*\)$/.exec(code)?.[1];
  return count === undefined ? undefined : Number(count);
}
