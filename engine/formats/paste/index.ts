/** Turns a pasted reproduction into a setup and queries. docs/pasting.md has the rules. */
import type { Note } from '../../values/error.ts';
import { type Script, toChoices } from './choices.ts';
import { removeDiffMarks } from './diffMarks.ts';
import { splitLines } from './lines.ts';
import { Omissions } from './omissions.ts';
import { readStatements } from './reader.ts';

export type { Script };

export interface Paste {
  /** One for each query, with the statements before it as its setup. */
  readonly choices: Script[];
  /** Every statement that is not a query. */
  readonly setup: string;
  /** What was left out. Spans point into the pasted text. */
  readonly notes: Note[];
}

function read(pasted: string, readsSentences: boolean): Paste {
  const omissions = new Omissions(pasted);
  const lines = removeDiffMarks(splitLines(pasted), omissions);
  const statements = readStatements(lines, omissions, readsSentences);
  return { ...toChoices(statements, omissions), notes: omissions.toNotes() };
}

export function readPaste(pasted: string): Paste {
  const paste = read(pasted, false);
  // A query quoted in a sentence is usually a remark, so it counts only if there is no other.
  const mayQuoteQuery = paste.choices.length === 0 && /`(?:select|with)\s/i.test(pasted);
  return mayQuoteQuery ? read(pasted, true) : paste;
}

/** The last query is the query. Without one, the query is empty. */
export function splitScript(pasted: string): Script {
  const { choices, setup } = readPaste(pasted);
  return choices.at(-1) ?? { setup, query: '' };
}
