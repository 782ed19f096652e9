/**
 * Keeps the address and the page in step. A history entry is either a link, held in its hash, or
 * a draft, named in its state. The hash is there to be copied, so it has only the open section.
 */
import * as v from 'valibot';
import type { BugEntry, LinkState, PageState, Scenario, TabId } from '../../engine/protocol.ts';
import { decodeLink, encodeLink, LinkError } from '../../engine/workbench/links/link.ts';
import { TAB_IDS } from '../../engine/workbench/links/linkSchema.ts';
import { bareHash } from '../links/address.ts';
import {
  amendDraft,
  hasUnsavedDrafts,
  hasVanished,
  isUnsaved,
  listDrafts,
  newDraftId,
  openDraft,
  saveDraft,
} from './drafts.ts';
import { isEmbedded } from './embedded.ts';
import { engine } from './engine.ts';
import { pageOnShow, sectionOnShow } from './inputs.ts';
import {
  BLANK,
  isInLesson,
  recordedFingerprint,
  usePlayground,
  type Origin,
} from './playground.ts';
import { failRun } from './setupLoad.ts';
import { storage } from './storage.ts';

const BUG_PREFIX = '#bug=';
const LESSON_PREFIX = '#lesson=';

const entrySchema = v.object({
  draft: v.optional(v.string()),
  /** The section that is open on the draft. */
  tab: v.optional(v.picklist(TAB_IDS)),
  /** A link's hash with every section in it, for a reload. */
  whole: v.optional(v.string()),
});

type Entry = v.InferOutput<typeof entrySchema>;

/** What a lesson took the place of. */
let beforeLesson: (PageState & Readonly<{ origin: Origin }>) | undefined;

export function lessonHash(id: string): string {
  return LESSON_PREFIX + id;
}

export function exampleHash(bugId: string): string {
  return BUG_PREFIX + bugId;
}

export async function startNavigation(): Promise<void> {
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedDrafts()) event.preventDefault();
  });
  // A draft that is open here outlasts its deletion in another tab.
  storage.watch(() => {
    const { origin } = usePlayground.getState();
    if (origin?.kind === 'draft' && hasVanished(origin.id)) recordState();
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
  if (hash !== location.hash || currentEntry().whole) history.pushState(null, '', hash);
  show(state, { kind: 'link' });
}

export function goToDraft(id: string): void {
  history.pushState({ draft: id }, '', addressWithoutHash());
  showDraft(id);
}

/** Opens a page of our own making as a new history entry. */
export function openPage(state: PageState): void {
  history.pushState(null, '', addressWithoutHash());
  show(state, { kind: 'link' });
  recordState();
}

/** Goes on in a new draft and history entry, so that the page as it is now stays to go back to. */
export function forkDraft(): void {
  if (isEmbedded) return;
  // A lesson's edits stay in the address, so that they do not bury the student's own drafts.
  if (isInLesson(usePlayground.getState().view)) {
    history.pushState(currentEntry(), '');
    return;
  }
  const id = newDraftId();
  history.pushState({ draft: id }, '', addressWithoutHash());
  usePlayground.setState({ origin: { kind: 'draft', id } });
}

/** Goes back to the user's own work, as a new history entry. */
export function leaveLesson(): void {
  history.pushState(null, '', addressWithoutHash());
  if (!beforeLesson) showLatest();
  else if (beforeLesson.origin.kind === 'draft') showDraft(beforeLesson.origin.id);
  else show(beforeLesson, beforeLesson.origin);
}

export function newQuery(): void {
  goToDraft(newDraftId());
  usePlayground.setState({ jump: { source: 'query', offset: 0 } });
}

export function dismissLinkProblem(): void {
  usePlayground.setState({ linkProblem: undefined });
}

/** Gives a lesson that was opened by its id its scenario. The address stays as it is. */
export function fillLesson(scenario: Scenario): void {
  usePlayground.setState({ scenario });
}

/** Records a change of text. An edited link gets a draft of its own, and overwrites no earlier work. */
export function recordEdit(): void {
  const { origin, view } = usePlayground.getState();
  if (origin?.kind !== 'draft' && !isInLesson(view)) forkDraft();
  recordState();
}

/** Records the page in the current history entry, so that a reload or Forward finds it again. */
export function recordState(): void {
  if (isEmbedded) return;
  const state = usePlayground.getState();
  const { origin } = state;
  const page = pageOnShow(state);
  if (origin?.kind === 'link') {
    const fingerprint = recordedFingerprint(state);
    try {
      const whole = encodeLink({ ...page, fingerprint });
      replaceEntry({ whole }, encodeLink({ ...sectionOnShow(state), fingerprint }));
      return;
    } catch (error) {
      // What no longer fits in a link is kept as a draft.
      if (!(error instanceof LinkError)) throw error;
    }
  }
  const id = saveDraft(origin?.kind === 'draft' ? origin.id : newDraftId(), page);
  usePlayground.setState({ origin: { kind: 'draft', id }, draftUnsaved: isUnsaved(id) });
  recordDraftEntry(id);
}

/** Records a change in how the page is looked at, which is no work and so makes no draft newer. */
export function recordView(): void {
  const state = usePlayground.getState();
  if (isEmbedded || state.origin?.kind !== 'draft') {
    recordState();
    return;
  }
  amendDraft(state.origin.id, pageOnShow(state));
  recordDraftEntry(state.origin.id);
}

function recordDraftEntry(draft: string): void {
  const { tab } = usePlayground.getState().view;
  const entry = currentEntry();
  if (location.hash || entry.draft !== draft || entry.tab !== tab) {
    replaceEntry({ draft, tab }, addressWithoutHash());
  }
}

function followAddress(): void {
  const { draft, tab, whole } = currentEntry();
  if (!location.hash) {
    if (draft === undefined) showLatest();
    else showDraft(draft, tab);
    return;
  }
  try {
    show(readHash(whole ?? bareHash(location.hash)), { kind: 'link' });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    if (!usePlayground.getState().origin) showLatest();
    usePlayground.setState({ linkProblem: error.message });
  }
}

/** The newest draft, or on a first visit an example. A bad link stays in the address bar. */
function showLatest(): void {
  const id = listDrafts().find(({ name }) => name === undefined)?.id;
  if (id !== undefined) {
    if (!location.hash) replaceEntry({ draft: id }, addressWithoutHash());
    showDraft(id);
    return;
  }
  const bug = usePlayground.getState().gallery.at(0);
  if (bug && !location.hash) replaceEntry(null, exampleHash(bug.id));
  show(bug ? exampleOf(bug) : { scenario: BLANK }, { kind: 'link' });
}

function showDraft(id: string, tab?: TabId): void {
  const { scenario, view }: PageState = openDraft(id) ?? { scenario: BLANK };
  show({ scenario, view: { ...view, tab: tab ?? view?.tab } }, { kind: 'draft', id });
}

function show({ scenario, view = {}, fingerprint }: LinkState, origin: Origin): void {
  const current = usePlayground.getState();
  if (isInLesson(view) && !isInLesson(current.view) && current.origin) {
    beforeLesson = { scenario: current.scenario, view: current.view, origin: current.origin };
  }
  usePlayground.setState(({ visit }) => ({
    scenario,
    view,
    origin,
    opened: { scenario, view, fingerprint },
    visit: visit + 1,
    answer: undefined,
    analysed: undefined,
    plans: undefined,
    compared: undefined,
    highlight: undefined,
    jump: undefined,
    split: undefined,
    pastedDialect: undefined,
    linkProblem: undefined,
    draftUnsaved: origin.kind === 'draft' && isUnsaved(origin.id),
  }));
}

function readHash(hash: string): LinkState {
  if (hash.startsWith(BUG_PREFIX)) return exampleOf(requireBug(hash.slice(BUG_PREFIX.length)));
  if (hash.startsWith(LESSON_PREFIX)) {
    const lesson = { id: hash.slice(LESSON_PREFIX.length) };
    return { scenario: BLANK, view: { tab: 'lessons', lesson, hidden: true } };
  }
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

function currentEntry(): Entry {
  const entry: unknown = history.state;
  return v.is(entrySchema, entry) ? entry : {};
}

function addressWithoutHash(): string {
  return location.pathname + location.search;
}

function replaceEntry(state: Entry | null, address: string): void {
  try {
    history.replaceState(state, '', address);
  } catch (error) {
    // Safari and Firefox refuse a burst of these. The next change is recorded in full.
    if (!(error instanceof DOMException)) throw error;
  }
}
