/** Splits a pasted script between the two editors, and takes that back. */
import { editText } from './edits.ts';
import { engineQueue } from './engine.ts';
import { looksSame, scriptsFor } from './pasteIntent.ts';
import { usePlayground, type Script, type ScriptPart, type Split } from './playground.ts';
import { failRun } from './setupLoad.ts';

/** Call once the paste is in the editor, which held `textBefore` until then. */
export async function splitPaste(
  source: ScriptPart,
  pasted: string,
  textBefore: string,
): Promise<void> {
  const { scenario } = usePlayground.getState();
  // What is pasted among the setup's statements is read with them.
  const raw = source === 'setup' ? scenario.setup : pasted;
  const before = { ...scenario, [source]: textBefore };
  try {
    const split = await readSplit(source, raw, looksSame(scenario[source], pasted), before);
    if (split) applySplit(split);
  } catch (error) {
    failRun(error);
  }
}

/** The split of an editor's text, if it holds a whole script that came some other way. */
export async function findSplit(
  source: ScriptPart,
  signal: AbortSignal,
): Promise<Split | undefined> {
  const { scenario } = usePlayground.getState();
  const split = await readSplit(
    source,
    scenario[source],
    true,
    { ...scenario, [source]: '' },
    signal,
  );
  const movesText = split?.scripts.some(
    (script) => script[otherThan(source)] !== scenario[otherThan(source)],
  );
  return split && (movesText || split.scripts.length > 1) ? split : undefined;
}

/** Does nothing if the text has changed since the split was read. */
export function applySplit(split: Split): void {
  if (!holds(split.unsplit)) return;
  chooseScript(split, split.scripts.length - 1);
}

export function chooseScript(split: Split, chosen: number): void {
  editText(split.scripts[chosen]);
  usePlayground.setState({ split: { ...split, chosen } });
}

export function undoSplit(): void {
  const { split } = usePlayground.getState();
  if (split) editText(split.unsplit);
  dismissSplit();
}

export function dismissSplit(): void {
  usePlayground.setState({ split: undefined });
}

/** Whether splitting what was pasted in this editor is the last thing that changed the text. */
export function isSplitUntouched(source: ScriptPart): boolean {
  const { split } = usePlayground.getState();
  return split?.source === source && holds(split.scripts[split.chosen]);
}

async function readSplit(
  source: ScriptPart,
  raw: string,
  fillsEditor: boolean,
  before: Script,
  signal?: AbortSignal,
): Promise<Split | undefined> {
  const { setup, query } = usePlayground.getState().scenario;
  const paste = await engineQueue.call((api) => api.readPaste(raw), { signal });
  const scripts = scriptsFor(paste, { source, raw, fillsEditor, before });
  if (scripts.length === 0) return undefined;
  return { source, raw, unsplit: { setup, query }, scripts, chosen: 0, notes: paste.notes };
}

function holds({ setup, query }: Script): boolean {
  const { scenario } = usePlayground.getState();
  return scenario.setup === setup && scenario.query === query;
}

function otherThan(source: ScriptPart): ScriptPart {
  return source === 'query' ? 'setup' : 'query';
}
