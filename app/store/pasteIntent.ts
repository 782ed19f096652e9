/** Decides what a paste should do to the two editors. */
import type { Paste } from '../../engine/protocol.ts';
import { isBlank, type Script, type ScriptPart } from './playground.ts';

interface PasteContext {
  readonly source: ScriptPart;
  /** The text that was read as a script, and whether that is all that the editor holds. */
  readonly raw: string;
  readonly fillsEditor: boolean;
  /** The editors before the paste. */
  readonly before: Script;
}

/** What the editors should hold, for each query. Empty if the paste is best left as it is. */
export function scriptsFor(
  paste: Paste,
  { source, raw, fillsEditor, before }: PasteContext,
): Script[] {
  const { choices, setup, notes } = paste;
  if (source === 'query' && paste.isChange) return [];
  const createsTables = /\bcreate\s/i.test(setup);
  if (!fillsEditor && !(createsTables && choices.length > 0)) return [];

  // Statements that create nothing are about the tables that are already there.
  const withTables = (added: string): string => {
    if (createsTables || (source === 'setup' && !isBlank(setup))) return added;
    return isBlank(added) ? before.setup : `${before.setup.trimEnd()}\n${added}`.trimStart();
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

/** Whether two texts differ only in their line ends and in what follows the last word. */
export function looksSame(a: string, b: string): boolean {
  return bare(a) === bare(b);
}

function bare(text: string): string {
  const trimmed = text.trim().replaceAll('\r', '');
  return trimmed.endsWith(';') ? trimmed.slice(0, -1).trimEnd() : trimmed;
}
