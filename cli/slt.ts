import { createHash } from 'node:crypto';
import type { DialectOption } from '../engine/dialects/names.ts';
import { openSltDatabase } from '../engine/import/slt/database.ts';
import { runSlt, type SltFailure } from '../engine/import/slt/run.ts';
import { EXIT, InputError } from './exit.ts';
import { readInput, type InputFile } from './readInput.ts';
import { indent, print } from './terminal.ts';

const MOST_ROWS = 20;

const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

function listRows(title: string, rows: readonly string[]): string {
  const more = rows.length > MOST_ROWS ? [`and ${rows.length - MOST_ROWS} more`] : [];
  const lines = rows.length === 0 ? ['no rows'] : [...rows.slice(0, MOST_ROWS), ...more];
  return `${title}:\n${indent(lines.join('\n'))}`;
}

function describeFailure(name: string, { line, message, sql, rows }: SltFailure): string {
  const details = rows
    ? [listRows('expected', rows.expected), listRows('actual', rows.actual)]
    : [];
  return `${name}:${line}: ${message}\n${indent([sql, ...details].join('\n'))}\n`;
}

/** Says whether nothing failed. */
function runOne({ name, text }: InputFile, options: DialectOption): boolean {
  const { passed, failures, skipped } = runSlt(text, openSltDatabase(options), md5);
  for (const failure of failures) print(describeFailure(name, failure));
  const reasons = [...skipped].sort(([, a], [, b]) => b - a);
  const skips = reasons.reduce((sum, [, count]) => sum + count, 0);
  print(`${name}: ${passed} passed, ${failures.length} failed, ${skips} skipped`);
  for (const [reason, count] of reasons) print(`${String(count).padStart(6)} skipped: ${reason}`);
  return failures.length === 0;
}

export async function runSltFiles(
  files: readonly string[],
  options: DialectOption,
): Promise<number> {
  const inputs: InputFile[] = [];
  for (const file of files) inputs.push(await readInput(file));
  const stranger = inputs.find(({ text }) => !/^\s*(?:statement|query|include) /m.test(text));
  if (stranger !== undefined) {
    throw new InputError(
      `${stranger.name} has no sqllogictest records. For SQL, use nullscope run.`,
    );
  }
  return inputs.map((input) => runOne(input, options)).every(Boolean) ? EXIT.same : EXIT.different;
}
