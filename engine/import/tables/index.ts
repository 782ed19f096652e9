import type { ImportedTable, ImportQuestion } from './model.ts';
import { Reading } from './reading.ts';
import { readTable } from './readTable.ts';

/**
 * Reads CSV, TSV or a table that a database shell printed. Every guess that the text could not
 * settle is among the warnings. Throws an SqlError that names the line of bad input.
 */
export function importTable(pasted: string | Uint8Array): ImportedTable & { warnings: string[] } {
  const reading = new Reading();
  const table = readTable(pasted, reading);
  return { ...table, warnings: [...reading.questions.flatMap(warningFor), ...reading.warnings] };
}

function warningFor({ doubt, label, options, answer }: ImportQuestion): string[] {
  const chosen = options.find(({ value }) => value === answer)?.label;
  return doubt === undefined ? [] : [`${doubt} ${label}: ${chosen}.`];
}
