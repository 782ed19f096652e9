/** Decides what a paste should do to the two editors. */
import type { Paste } from '../../engine/protocol.ts';
import { isBlank, type Script, type ScriptPart } from './playground.ts';

export interface PasteContext {
  readonly source: ScriptPart;
  /** The text that was read as a script, and whether that is all that the editor holds. */
  readonly raw: string;
  readonly fillsEditor: boolean;
  /** The editors before the paste. */
  readonly before: Script;
  /** What it creates goes after the tables that are there. */
  readonly isAdded?: boolean;
}

/** What the editors should hold, for each query. Empty if the paste is best left as it is. */
export function scriptsFor(
  paste: Paste,
  { source, raw, fillsEditor, before, isAdded }: PasteContext,
): Script[] {
  const { choices, setup, notes } = paste;
  if (source === 'query' && paste.isChange) return [];
  if (!fillsEditor && !(createsTables(paste) && choices.length > 0)) return [];

  // Statements that create nothing are about the tables that are already there.
  const withTables = (added: string): string => {
    const standsAlone = createsTables(paste) || (source === 'setup' && !isBlank(setup));
    return standsAlone && !isAdded ? added : joined(before.setup, added);
  };

  if (choices.length === 0) {
    const isAlreadyInPlace = source === 'setup' && notes.length === 0 && looksSame(raw, setup);
    if (isBlank(setup) || isAlreadyInPlace) return [];
    return [{ setup: withTables(setup), query: before.query }];
  }

  const isLoneQuery = choices.length === 1 && isBlank(setup) && notes.length === 0;
  if (source === 'query' && isLoneQuery && looksSame(raw, choices[0].query)) return [];
  return choices.map((choice) => ({ setup: withTables(choice.setup), query: choice.query }));
}

export function createsTables({ setup }: Paste): boolean {
  return /\bcreate\s/i.test(setup);
}

/** A missing semicolon gets a line of its own, since the last one may end in a comment. */
function joined(setup: string, added: string): string {
  if (isBlank(added)) return setup;
  if (isBlank(setup)) return added;
  const trimmed = setup.trimEnd();
  return `${trimmed}${trimmed.endsWith(';') ? '' : '\n;'}\n${added}`;
}

/** Whether a script takes the place of text that the user did not paste over. */
export function displaces(
  { setup, query }: Script,
  { source, fillsEditor, before }: PasteContext,
): boolean {
  const keepsQuery = (source === 'query' && fillsEditor) || query === before.query;
  return !setup.includes(before.setup.trim()) || !(keepsQuery || isBlank(before.query));
}

/** Whether two texts differ only in their line ends and in what follows the last word. */
export function looksSame(a: string, b: string): boolean {
  return bare(a) === bare(b);
}

function bare(text: string): string {
  const trimmed = text.trim().replaceAll('\r', '');
  return trimmed.endsWith(';') ? trimmed.slice(0, -1).trimEnd() : trimmed;
}
