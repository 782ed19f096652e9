/**
 * Keeps the address and the page in step. A history entry is either a link, held in its hash, or
 * a draft, named in its state.
 */
import * as v from 'valibot';
import type { BugEntry } from '../../engine/bugs/entry.ts';
import { decodeLink, encodeLink, LinkError } from '../../engine/formats/link.ts';
import type { PageState } from '../../engine/formats/linkSchema.ts';
import {
  hasUnsavedDrafts,
  isUnsaved,
  listDrafts,
  newDraftId,
  openDraft,
  saveDraft,
} from './drafts.ts';
import { engine } from './engine.ts';
import { BLANK, usePlayground, type Origin } from './playground.ts';
import { failRun } from './runs.ts';

const BUG_PREFIX = '#bug=';

const draftEntrySchema = v.object({ draft: v.string() });

export function exampleHash(bugId: string): string {
  return BUG_PREFIX + bugId;
}

export async function startNavigation(): Promise<void> {
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedDrafts()) event.preventDefault();
  });
  try {
    usePlayground.setState({ gallery: await engine.gallery() });
  } catch (error) {
    failRun(error);
    return;
  }
  addEventListener('popstate', followAddress);
  followAddress();
}

/** Opens a link or an example as a new history entry. Throws LinkError, and then changes nothing. */
export function openHash(hash: string): void {
  const state = readHash(hash);
  if (hash !== location.hash) history.pushState(null, '', hash);
  show(state, { kind: 'link' });
}

export function goToDraft(id: string): void {
  history.pushState({ draft: id }, '', addressWithoutHash());
  showDraft(id);
}

export function newQuery(): void {
  goToDraft(newDraftId());
  usePlayground.setState({ jump: { source: 'query', offset: 0 } });
}

/** Records a change of text. An edited link gets a draft of its own, and overwrites no earlier work. */
export function recordEdit(): void {
  const { origin } = usePlayground.getState();
  if (origin?.kind !== 'draft') {
    usePlayground.setState({ origin: { kind: 'draft', id: newDraftId() } });
  }
  recordState();
}

/** Records the page in the current history entry, so that a reload or Forward finds it again. */
export function recordState(): void {
  const { origin, scenario, view } = usePlayground.getState();
  if (origin?.kind === 'link') {
    try {
      replaceEntry(null, encodeLink({ scenario, view }));
      return;
    } catch (error) {
      // What no longer fits in a link is kept as a draft.
      if (!(error instanceof LinkError)) throw error;
    }
  }
  const id = saveDraft(origin?.kind === 'draft' ? origin.id : newDraftId(), { scenario, view });
  usePlayground.setState({ origin: { kind: 'draft', id }, draftUnsaved: isUnsaved(id) });
  if (location.hash || draftOfEntry() !== id) replaceEntry({ draft: id }, addressWithoutHash());
}

function followAddress(): void {
  if (!location.hash) {
    const id = draftOfEntry();
    if (id === undefined) showLatest();
    else showDraft(id);
    return;
  }
  try {
    show(readHash(location.hash), { kind: 'link' });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    if (!usePlayground.getState().origin) showLatest();
    usePlayground.setState({ linkProblem: error.message });
  }
}

/** The newest draft, or on a first visit an example. A bad link stays in the address bar. */
function showLatest(): void {
  const id = listDrafts().at(0)?.id;
  if (id !== undefined) {
    if (!location.hash) replaceEntry({ draft: id }, addressWithoutHash());
    showDraft(id);
    return;
  }
  const bug = usePlayground.getState().gallery.at(0);
  if (bug && !location.hash) replaceEntry(null, exampleHash(bug.id));
  show(bug ? exampleOf(bug) : { scenario: BLANK }, { kind: 'link' });
}

function showDraft(id: string): void {
  show(openDraft(id) ?? { scenario: BLANK }, { kind: 'draft', id });
}

function show({ scenario, view = {} }: PageState, origin: Origin): void {
  usePlayground.setState(({ visit }) => ({
    scenario,
    view,
    origin,
    visit: visit + 1,
    answer: undefined,
    analysed: undefined,
    plans: undefined,
    highlight: undefined,
    jump: undefined,
    split: undefined,
    linkProblem: undefined,
    draftUnsaved: origin.kind === 'draft' && isUnsaved(origin.id),
  }));
}

function readHash(hash: string): PageState {
  if (hash.startsWith(BUG_PREFIX)) return exampleOf(requireBug(hash.slice(BUG_PREFIX.length)));
  const state = decodeLink(hash);
  state.scenario.options.bugs?.forEach(requireBug);
  return state;
}

function exampleOf(bug: BugEntry): PageState {
  return { scenario: { ...bug.example, options: { bugs: [bug.id] } } };
}

function requireBug(id: string): BugEntry {
  const bug = usePlayground.getState().gallery.find((each) => each.id === id);
  if (bug) return bug;
  throw new LinkError(
    `This link names the bug “${id.slice(0, 80)}”, which this version of nullscope does not have.`,
  );
}

function draftOfEntry(): string | undefined {
  const entry: unknown = history.state;
  return v.is(draftEntrySchema, entry) ? entry.draft : undefined;
}

function addressWithoutHash(): string {
  return location.pathname + location.search;
}

function replaceEntry(state: { draft: string } | null, address: string): void {
  try {
    history.replaceState(state, '', address);
  } catch (error) {
    // Safari and Firefox refuse a burst of these. The next change is recorded in full.
    if (!(error instanceof DOMException)) throw error;
  }
}
