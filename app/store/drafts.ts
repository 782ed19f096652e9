/** The user's own work. Each draft has its own key, and only the user ever deletes one. */
import * as v from 'valibot';
import { pageStateSchema, type PageState } from '../../engine/workbench/links/linkSchema.ts';
import { isBlank } from './playground.ts';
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
export function saveDraft(
  wantedId: string,
  { scenario, view }: Required<PageState>,
  name?: string,
): string {
  const stored = readStored(wantedId);
  const id = stored && stored.savedAt !== lastSeen.get(wantedId) ? newDraftId() : wantedId;
  const texts = [
    scenario.setup,
    scenario.query,
    view.otherQuery ?? '',
    ...(view.pasted?.texts ?? []),
  ];
  if (name === undefined && texts.every(isBlank)) {
    deleteDraft(id);
    return id;
  }

  const savedAt = Date.now();
  const fits =
    texts.reduce((sum, text) => sum + text.length, 0) <= MOST_STORED_CHARACTERS &&
    storage.setItem(
      KEY_PREFIX + id,
      JSON.stringify({ version: VERSION, savedAt, name, scenario, view }),
    );
  if (fits) {
    lastSeen.set(id, savedAt);
    unsaved.delete(id);
  } else {
    unsaved.set(id, { id, savedAt, name, scenario, view });
  }
  return id;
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
  const { savedAt, name, scenario, view } = parsed.output;
  return { id, savedAt, name, scenario, view };
}
