import { tokenize } from '../../sql/lexer.ts';

const WRITES_TO =
  /\b(?:table|view|into|update|delete\s+from|copy)\s+(?:if\s+(?:not\s+)?exists\s+)?(?:\S+\.)?["`]?(\w+)/i;
const CREATES = /^\s*create\b/i;
const SETS_NULL_ORDER = /^\s*(?:set|pragma|reset)\b.*null_?order/is;

const targetOf = (sql: string): string | undefined => WRITES_TO.exec(sql)?.[1].toLowerCase();

/** How the database differs from what the file takes for granted, after statements were skipped. */
export class Gaps {
  /** The file has chosen a place for NULL in sorted rows, which cannot be set here. */
  movesNulls = false;
  readonly #tables = new Set<string>();

  noteSkipped(sql: string): void {
    const table = targetOf(sql);
    if (table !== undefined) this.#tables.add(table);
  }

  noteRun(sql: string): void {
    if (CREATES.test(sql)) this.#tables.delete(targetOf(sql) ?? '');
    if (SETS_NULL_ORDER.test(sql)) this.movesNulls = /first/i.test(sql);
  }

  /** A table that `sql` names and that a skipped statement should have made or changed. */
  tableMissedBy(sql: string): string | undefined {
    if (this.#tables.size === 0 || /^\s*drop\b.*\bif exists\b/i.test(sql)) return undefined;
    const remade = CREATES.test(sql) ? targetOf(sql) : undefined;
    return [...tokenize(sql)]
      .filter(({ kind }) => kind !== 'string')
      .map(({ text }) => text.toLowerCase())
      .find((name) => name !== remade && this.#tables.has(name));
  }
}
