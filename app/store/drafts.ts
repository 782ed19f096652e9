/** The user's own work. Each draft has its own key, and only the user ever deletes one. */
import * as v from 'valibot';
import { pageStateSchema, type PageState } from '../../engine/workbench/links/linkSchema.ts';
import { isBlank, isInLesson } from './playground.ts';
import { storage } from './storage.ts';

export interface Draft extends Required<PageState> {
  readonly id: string;
  readonly savedAt: number;
  /** A named scenario is a copy that stays as it was saved. Editing it starts a draft. */
  readonly name?: string;
}

const KEY_PREFIX = 'draft.';
const VERSION = 1;
/** No browser gives a site more, so trying would only slow the typing. */
const MOST_STORED_CHARACTERS = 5 * 1024 * 1024;

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(VERSION),
    savedAt: v.number(),
    name: v.optional(v.string()),
    ...pageStateSchema.entries,
  }),
);

/** Drafts that storage refused. They last as long as the tab, so that Back still finds them. */
const unsaved = new Map<string, Draft>();
/** When each draft was saved, as this tab last knew it. */
const lastSeen = new Map<string, number>();

export function newDraftId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function openDraft(id: string): Draft | undefined {
  const stored = readStored(id);
  if (stored) lastSeen.set(id, stored.savedAt);
  return unsaved.get(id) ?? stored;
}

/** The newest first. */
export function listDrafts(): Draft[] {
  const stored = storage
    .keys()
    .filter((key) => key.startsWith(KEY_PREFIX))
    .flatMap((key) => readStored(key.slice(KEY_PREFIX.length)) ?? [])
    .filter((draft) => !unsaved.has(draft.id));
  return [...unsaved.values(), ...stored].sort((a, b) => b.savedAt - a.savedAt);
}

/** Gives the id that it was saved under: a new one if another tab has changed the draft. */
export function saveDraft(wantedId: string, page: Required<PageState>, name?: string): string {
  const stored = readStored(wantedId);
  const id = stored && stored.savedAt !== lastSeen.get(wantedId) ? newDraftId() : wantedId;
  if (name === undefined && textsOf(page).every(isBlank)) deleteDraft(id);
  else store({ id, savedAt: Date.now(), name, ...atWork(page) });
  return id;
}

/** Leaves the draft its time and its section, and leaves alone one that another tab has changed. */
export function amendDraft(id: string, { scenario, view }: Required<PageState>): void {
  const stored = readStored(id);
  const draft = unsaved.get(id) ?? stored;
  if (!draft || (stored && stored.savedAt !== lastSeen.get(id))) return;
  store({ ...draft, scenario, view: { ...view, tab: draft.view.tab } });
}

/** Saved work opens in a section that shows it, and never at the gallery or the list of lessons. */
export function atWork({ scenario, view }: Required<PageState>): Required<PageState> {
  if (view.tab === 'compare' || isInLesson(view)) return { scenario, view };
  const hasRule = !isBlank(view.rule?.text ?? '');
  if (hasRule && view.tab === 'rules') return { scenario, view };
  const hasPlan = view.pasted?.texts.every(isBlank) === false;
  const showsPlan = hasPlan && (view.tab === 'plan' || isBlank(scenario.query));
  return { scenario, view: { ...view, tab: showsPlan ? 'plan' : undefined } };
}

export function textsOf({ scenario, view }: Required<PageState>): string[] {
  return [
    scenario.setup,
    scenario.query,
    view.otherQuery ?? '',
    view.rule?.text ?? '',
    ...(view.pasted?.texts ?? []),
  ];
}

function store(draft: Draft): void {
  const { id, ...fields } = draft;
  const fits =
    textsOf(draft).reduce((sum, text) => sum + text.length, 0) <= MOST_STORED_CHARACTERS &&
    storage.setItem(KEY_PREFIX + id, JSON.stringify({ version: VERSION, ...fields }));
  if (fits) {
    lastSeen.set(id, draft.savedAt);
    unsaved.delete(id);
  } else {
    unsaved.set(id, draft);
  }
}

export function deleteDraft(id: string): void {
  storage.removeItem(KEY_PREFIX + id);
  unsaved.delete(id);
}

/** Whether this tab has stored or opened the draft, and it is gone from storage since. */
export function hasVanished(id: string): boolean {
  return lastSeen.has(id) && storage.getItem(KEY_PREFIX + id) === null;
}

export function isUnsaved(id: string): boolean {
  return unsaved.has(id);
}

export function hasUnsavedDrafts(): boolean {
  return unsaved.size > 0;
}

/** What cannot be read is left where it is, since a newer version may have written it. */
function readStored(id: string): Draft | undefined {
  const parsed = v.safeParse(storedSchema, storage.getItem(KEY_PREFIX + id));
  if (!parsed.success) return undefined;
  const { savedAt, name } = parsed.output;
  return { id, savedAt, name, ...atWork(parsed.output) };
}
