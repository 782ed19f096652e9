/** Turns a pasted reproduction into a setup and queries. docs/pasting.md has the rules. */
import type { Span } from '../../base/error.ts';
import type { Note } from '../../base/notes.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { toChoices, type Choices, type Script } from './choices.ts';
import { removeColourCodes } from './colourCodes.ts';
import { removeDiffMarks } from './diffMarks.ts';
import { engineOf, type PastedEngine } from './engineSigns.ts';
import { splitLines } from './lines.ts';
import { isLoneChange } from './loneChange.ts';
import { Omissions } from './omissions.ts';
import { findOrigin } from './origin.ts';
import { PasteReader } from './reader.ts';
import { readWholeQuery } from './wholeQuery.ts';

export interface Paste {
  /** One for each query, with the statements before it as its setup. */
  readonly choices: Script[];
  /** For each of them, the results that are printed after it. Absent if it prints none. */
  readonly prints?: (string[] | undefined)[];
  readonly engine?: PastedEngine;
  /** Every statement that is not a query. */
  readonly setup: string;
  /** What was left out. Spans point into the pasted text. */
  readonly notes: Note[];
  /** It is one INSERT, UPDATE or DELETE, which can stand as the query as well as in a setup. */
  readonly isChange?: true;
}

function read(pasted: string, readsSentences = false): Paste & Choices {
  const omissions = new Omissions(pasted);
  const lines = removeDiffMarks(removeColourCodes(splitLines(pasted), omissions), omissions);
  const reader = new PasteReader(lines, omissions, readsSentences);
  const statements = readWholeQuery(pasted) ?? reader.read();
  const found = toChoices(statements, omissions);
  // A query quoted in a sentence is usually a remark, so it counts only if there is no other.
  if (found.choices.length === 0 && !readsSentences && /`(?:select|with)\s/i.test(pasted)) {
    return read(pasted, true);
  }
  return {
    ...found,
    engine: engineOf([...reader.prompts], statements),
    notes: omissions.toNotes(),
  };
}

export function readPaste(pasted: string): Paste {
  const { choices, prints, engine, setup, notes } = read(pasted);
  return { choices, prints, engine, setup, notes, ...(isLoneChange(pasted) && { isChange: true }) };
}

/** The last query is the query. Without one, the query is empty. It has a dialect where the paste shows one. */
export function splitScript(pasted: string): Script & DialectOption {
  const { choices, setup, engine } = readPaste(pasted);
  const script = choices.at(-1) ?? { setup, query: '' };
  return engine?.dialect ? { ...script, dialect: engine.dialect } : script;
}

/** Where a span of the setup or query that `splitScript` gave lies in the pasted text. */
export function findInPaste(pasted: string, part: keyof Script, span: Span): Span | undefined {
  return findOrigin(pasted, read(pasted).placed[part], span);
}
