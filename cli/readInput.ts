import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { noteAt, type Note } from '../engine/base/notes.ts';
import { checkLimit } from '../engine/base/limits.ts';
import { readPaste } from '../engine/import/paste/index.ts';
import { decode } from '../engine/import/tables/decode.ts';
import { Reading } from '../engine/import/tables/reading.ts';
import { InputError } from './exit.ts';

const CAUSES = new Map([
  ['ENOENT', 'There is no such file.'],
  ['EISDIR', 'This is a folder, not a file.'],
  ['EACCES', 'There is no permission to read this file.'],
]);

/** UTF-8 spends at most three bytes on one UTF-16 unit. */
const MOST_BYTES_A_CHARACTER = 3;

export class UnreadableFile extends InputError {
  readonly reason: string;

  constructor(name: string, reason: string) {
    super(`${name}: ${reason}`);
    this.reason = reason;
  }
}

export interface InputFile {
  readonly name: string;
  readonly text: string;
  readonly notes: readonly Note[];
}

export interface ScriptFile extends InputFile {
  readonly setup: string;
  readonly query: string;
}

function toText(bytes: Uint8Array): Omit<InputFile, 'name'> {
  checkLimit('scriptCharacters', bytes.length / MOST_BYTES_A_CHARACTER);
  const reading = new Reading();
  const text = decode(bytes, reading);
  checkLimit('scriptCharacters', text.length);
  const notes = reading.questions.map(({ answer }) => noteAt(undefined, 'encoding', answer));
  return { text, notes };
}

function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES.get(code) ?? message;
}

/** `-` is standard input. */
export async function readInput(file: string): Promise<InputFile> {
  const name = file === '-' ? 'stdin' : file;
  try {
    return { name, ...toText(await (file === '-' ? buffer(process.stdin) : readFile(file))) };
  } catch (error) {
    throw new UnreadableFile(name, causeOf(error));
  }
}

/** A file, or the SQL itself, which then goes by `name`. */
export async function readArgument(name: string, argument: string): Promise<InputFile> {
  const isSql =
    /^[\s(]*(create|select|with|values|table)\s/i.test(argument) && !existsSync(argument);
  return isSql ? { name, text: argument, notes: [] } : readInput(argument);
}

/** A folder stands for its migrations in order, without those that undo. Anything else, for itself. */
export async function migrationsAt(path: string): Promise<string[]> {
  const names = await readdir(path).catch(() => undefined);
  if (names === undefined) return [path];
  const migrations = names.filter((name) => /(?<!\.down)\.sql$/i.test(name));
  if (migrations.length === 0) throw new InputError(`${path}: This folder has no .sql file.`);
  return migrations
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(path, name));
}

export async function readScript(file: string): Promise<ScriptFile> {
  const input = await readInput(file);
  const { choices, notes } = readPaste(input.text);
  const script = choices.at(-1);
  if (script === undefined) {
    const messages = [
      `${input.name}: There is no query in it.`,
      ...notes.slice(0, 5).map((note) => note.message),
    ];
    throw new InputError(messages.join('\n'));
  }
  const choice = noteAt(undefined, 'earlier-queries', choices.length);
  return {
    ...input,
    ...script,
    notes: [...input.notes, ...notes, ...(choices.length > 1 ? [choice] : [])],
  };
}
