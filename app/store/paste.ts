/** Splits a pasted script between the two editors, and takes that back. */
import type { Paste, PastedEngine } from '../../engine/protocol.ts';
import { editText } from './edits.ts';
import { engineQueue } from './engine.ts';
import { isEmbedded } from './embedded.ts';
import { forkDraft } from './navigation.ts';
import { observe } from './observed.ts';
import { followEngine, undoPastedDialect } from './pastedDialect.ts';
import {
  createsTables,
  displaces,
  looksSame,
  scriptsFor,
  type PasteContext,
} from './pasteIntent.ts';
import {
  isBlank,
  isInLesson,
  usePlayground,
  type PlaygroundState,
  type Script,
  type ScriptPart,
  type Split,
} from './playground.ts';
import { failRun } from './setupLoad.ts';

interface ReadSplit extends Split {
  /** What the draft should be left with, if the script has to go into a new one. */
  readonly displaced?: Script;
  readonly engine?: PastedEngine;
}

/** How things stood before a paste. */
interface BeforePaste {
  readonly text: string;
  /** They were in the draft that the paste has gone into, and so nowhere else. */
  readonly isDraft: boolean;
}

/** Call once the paste is in the editor. */
export async function splitPaste(
  source: ScriptPart,
  pasted: string,
  { text, isDraft }: BeforePaste,
): Promise<void> {
  const { scenario } = usePlayground.getState();
  // What is pasted among the setup's statements is read with them.
  const raw = source === 'setup' ? scenario.setup : pasted;
  const before = { setup: scenario.setup, query: scenario.query, [source]: text };
  const fillsEditor = looksSame(scenario[source], pasted);
  try {
    const whole = await readPaste(raw);
    // What the setup already showed is no news, and the user may have chosen otherwise since.
    const engine = whole.engine && pasted.includes(whole.engine.sign) ? whole.engine : undefined;
    const paste = { ...whole, engine };
    const split = await readSplit(
      paste,
      { source, raw, fillsEditor, before, unsplit: scriptOf(scenario) },
      isDraft,
    );
    if (split) applySplit(split);
    else if (source === 'setup' && engine && holds(scenario)) followEngine(engine);
  } catch (error) {
    failRun(error);
  }
}

/** The split of an editor's text, if it holds a whole script that came some other way. */
export async function findSplit(
  source: ScriptPart,
  signal: AbortSignal,
): Promise<ReadSplit | undefined> {
  const { scenario, origin } = usePlayground.getState();
  const before = { setup: scenario.setup, query: scenario.query, [source]: '' };
  const context = {
    source,
    raw: scenario[source],
    fillsEditor: true,
    before,
    unsplit: scriptOf(scenario),
  };
  const paste = await readPaste(context.raw, signal);
  const split = await readSplit(paste, context, origin?.kind === 'draft', signal);
  const movesText = split?.scripts.some(
    (script) => script[otherThan(source)] !== scenario[otherThan(source)],
  );
  return split && (movesText || split.scripts.length > 1) ? split : undefined;
}

/** Does nothing if the text has changed since the split was read. */
export function applySplit({ displaced, engine, ...split }: ReadSplit): void {
  if (!holds(split.unsplit)) return;
  if (displaced) {
    editText(displaced);
    forkDraft();
  }
  showSplit({ ...split, hasForked: displaced !== undefined });
  followEngine(engine);
}

/** Edits of the data go along to every query that has the same data. Others stay in a draft. */
export function chooseScript(split: Split, chosen: number): void {
  const { scenario, view } = usePlayground.getState();
  const left = split.scripts[split.chosen];
  const scripts = split.scripts.map(({ setup, query }, index) => ({
    setup: setup === left.setup ? scenario.setup : setup,
    query: index === split.chosen ? scenario.query : query,
  }));
  const isEdited = split.isEdited || !holds(left);
  const leavesEdits =
    scenario.query !== left.query || (isEdited && scripts[chosen].setup !== scenario.setup);
  if (leavesEdits) forkDraft();
  const hasForked = split.hasForked || (leavesEdits && !isEmbedded && !isInLesson(view));
  showSplit({ ...split, scripts, chosen, isEdited, hasForked });
}

function showSplit(split: Split): void {
  // They were of another query.
  if (usePlayground.getState().view.observed) observe(undefined);
  editText(split.scripts[split.chosen]);
  usePlayground.setState({ split });
}

export function undoSplit(): void {
  const { split } = usePlayground.getState();
  if (split) editText(split.unsplit);
  undoPastedDialect();
  dismissSplit();
}

export function dismissSplit(): void {
  usePlayground.setState({ split: undefined });
}

/** Only while the split is the last thing that changed the text, or Undo would take edits along. */
export function canUndoSplit({ split }: PlaygroundState): boolean {
  return split !== undefined && !split.isEdited && holds(split.scripts[split.chosen]);
}

function readPaste(raw: string, signal?: AbortSignal): Promise<Paste> {
  return engineQueue.call((api) => api.readPaste(raw), { signal });
}

async function readSplit(
  paste: Paste,
  context: PasteContext & Pick<Split, 'unsplit'>,
  isDraft: boolean,
  signal?: AbortSignal,
): Promise<ReadSplit | undefined> {
  const { source, raw, before, unsplit } = context;
  const { dialect } = paste.engine ?? usePlayground.getState().scenario.options;
  // Tables that come without a query are for the user's own, but not for an example's.
  const last = paste.choices.at(-1) ?? { setup: paste.setup, query: isDraft ? before.query : '' };
  const isAdded =
    source === 'query' &&
    createsTables(paste) &&
    !isBlank(before.setup) &&
    (await engineQueue.call((api) => api.needsSetup(last, before.setup, dialect), { signal }));
  const scripts = scriptsFor(paste, { ...context, isAdded });
  if (scripts.length === 0) return undefined;
  return {
    source,
    raw,
    unsplit,
    scripts,
    prints: paste.prints,
    engine: paste.engine,
    chosen: scripts.length - 1,
    notes: paste.notes,
    isAdded,
    displaced: isDraft && scripts.some((each) => displaces(each, context)) ? before : undefined,
  };
}

function scriptOf({ setup, query }: Script): Script {
  return { setup, query };
}

function holds({ setup, query }: Script): boolean {
  const { scenario } = usePlayground.getState();
  return scenario.setup === setup && scenario.query === query;
}

function otherThan(source: ScriptPart): ScriptPart {
  return source === 'query' ? 'setup' : 'query';
}
