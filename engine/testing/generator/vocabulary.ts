/** What the generator may write for one engine. Its lists are in PostgreSQL's words. */
import type { DialectName } from '../../dialects/names.ts';
import type { Kind } from './kinds.ts';

type Forms = Partial<Record<Kind, readonly string[]>>;

export interface Vocabulary {
  /** With none, the cases also have the rarer types, domains, and names that differ only in case. */
  readonly dialect?: DialectName;
  /** Matches each form, and the name of each construct, that the engine does not take. */
  readonly lacks?: RegExp;
  /** The engine's own expressions and aggregates, written as in values.ts and calls.ts. */
  readonly forms?: Forms;
  readonly aggregates?: Forms;
  /** In place of those of `FROM_INT`. */
  readonly fromInt?: Partial<Record<Kind, string>>;
  /** Brings a finished setup or query into the engine's spelling. */
  readonly respell?: (sql: string) => string;
}

export function has({ lacks }: Vocabulary, words: string): boolean {
  return !lacks?.test(words);
}

/** `$text` in a form stands for an expression of that kind. */
const RARE_PART = /\$(?:timestamptz|time|uuid|real|bpchar|bytea|mood|jsonb|int\[\])/;

export function usable(vocabulary: Vocabulary, forms: readonly string[]): readonly string[] {
  if (!vocabulary.dialect) return forms;
  return forms.filter((form) => has(vocabulary, form) && !RARE_PART.test(form));
}

/** Where the operand that ends `sql` starts. No generated string holds a parenthesis. */
function operandStart(sql: string): number {
  if (!sql.endsWith(')')) return sql.search(/(?:(?:DATE )?'[^']*'|[\w.]+)$/);
  let [at, depth] = [sql.length, 0];
  do {
    at--;
    depth += Number(sql[at] === ')') - Number(sql[at] === '(');
  } while (depth > 0);
  const before = sql.slice(0, at);
  const clause = / (?:FILTER|OVER) $/.exec(before);
  return clause ? operandStart(before.slice(0, clause.index)) : before.search(/\w*$/);
}

/** `x::int` as `CAST(x AS int)`, or as whatever `write` makes of it. */
export function withoutColonCasts(
  sql: string,
  write: (operand: string, type: string) => string,
): string {
  return sql.split('::').reduce((before, after) => {
    const [type] = after.split(/\W/, 1);
    const start = operandStart(before);
    return before.slice(0, start) + write(before.slice(start), type) + after.slice(type.length);
  });
}
