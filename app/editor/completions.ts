import type { TableSummary } from '../../engine/protocol.ts';
import { KEYWORDS } from './sqlLanguage.ts';

export interface Completion {
  readonly kind: 'table' | 'column' | 'keyword';
  readonly name: string;
  readonly detail?: string;
}

const NAME = String.raw`(?:[\p{L}_][\p{L}\d_$]*|"[^"]+")`;
const PARTIAL_WORD = /[\p{L}\d_$]*$/u;
const QUALIFIER = new RegExp(String.raw`(${NAME})\.$`, 'u');
const BEFORE_TABLE = /\b(?:(?<!\bdistinct\s+)from|join|into|update|references)\s+$/i;
/** How far back the context is looked for. */
const CONTEXT_CHARACTERS = 200;

/** What may be written at an offset, the likeliest first. The editor filters by what is typed. */
export function completionsAt(
  text: string,
  offset: number,
  tables: readonly TableSummary[],
): Completion[] {
  const context = text.slice(Math.max(0, offset - CONTEXT_CHARACTERS), offset);
  const before = context.replace(PARTIAL_WORD, '');
  const words = wordsOf(text);

  const qualifier = QUALIFIER.exec(before)?.[1];
  if (qualifier) return tablesCalled(fold(qualifier), words, tables).flatMap(columnsOf);
  if (before.endsWith('.')) return [];

  const tableNames = tables.map(({ name }): Completion => ({ kind: 'table', name }));
  if (BEFORE_TABLE.test(before)) return tableNames;

  const mentioned = tables.filter((table) => words.includes(fold(table.name)));
  return [
    ...(mentioned.length > 0 ? mentioned : tables).flatMap(columnsOf),
    ...tableNames,
    ...[...KEYWORDS, 'NULL'].map((name): Completion => ({ kind: 'keyword', name })),
  ];
}

/** The tables that a name or an alias may stand for, or all of them if it is neither. */
function tablesCalled(
  name: string,
  words: readonly string[],
  tables: readonly TableSummary[],
): readonly TableSummary[] {
  const aliased = words.filter((_word, index) => words[index + 1] === name);
  const found = tables.filter((table) => [name, ...aliased].includes(fold(table.name)));
  return found.length > 0 ? found : tables;
}

function columnsOf(table: TableSummary): Completion[] {
  return table.columns.map(({ name, type, nullable }) => ({
    kind: 'column',
    name,
    detail: `${table.name}, ${type}${nullable ? '?' : ''}`,
  }));
}

/** Names and commas, without AS, so that an alias comes straight after its table. */
function wordsOf(text: string): string[] {
  const words = text.match(new RegExp(`${NAME}|,`, 'gu')) ?? [];
  return words.map(fold).filter((word) => word !== 'as');
}

function fold(name: string): string {
  return name.replaceAll('"', '').toLowerCase();
}
