/** What is kept in the browser. Each thing has its own key, so that two tabs undo nothing. */
import * as v from 'valibot';
import { create } from 'zustand';
import {
  exerciseSetSchema,
  type Exercise,
  type ExerciseSet,
} from '../../engine/workbench/links/linkSchema.ts';
import { newDraftId } from './drafts.ts';
import { isEmbedded } from './embedded.ts';
import { storage } from './storage.ts';

const VERSION = 1;
const PROGRESS = 'progress.';
const SET = 'exercises.';

const progressSchema = v.object({
  revealed: v.optional(v.boolean()),
  passed: v.optional(v.boolean()),
  /** The latest attempt at the exercise. */
  query: v.optional(v.string()),
});

export type Progress = v.InferOutput<typeof progressSchema>;

/** What storage refused, as text by key. It lasts as long as the tab. */
const refused = new Map<string, string>();

/** Changes with every write, so that whatever shows saved things is drawn again. */
export const useSaved = create<Readonly<{ isRefused: boolean }>>(() => ({ isRefused: false }));

/** What another tab saves shows here too. */
export function followOtherTabs(): void {
  storage.watch(() => useSaved.setState({}));
}

function read<Value>(key: string, value: v.GenericSchema<unknown, Value>): Value | undefined {
  const schema = v.pipe(
    v.string(),
    v.parseJson(),
    v.object({ version: v.literal(VERSION), value }),
  );
  const parsed = v.safeParse(schema, refused.get(key) ?? storage.getItem(key));
  return parsed.success ? parsed.output.value : undefined;
}

function write(key: string, value: unknown): void {
  const text = JSON.stringify({ version: VERSION, value });
  if (storage.setItem(key, text)) refused.delete(key);
  else refused.set(key, text);
  announceChange();
}

/** An embed never asks for storage, so it has not been refused any. */
function announceChange(): void {
  useSaved.setState({ isRefused: refused.size > 0 && !isEmbedded });
}

/** `id` is a lesson's, or an exercise's. */
export function progressOf(id: string): Progress {
  return read(PROGRESS + id, progressSchema) ?? {};
}

export function recordProgress(id: string, news: Progress): void {
  write(PROGRESS + id, { ...progressOf(id), ...news });
}

/** FNV-1a. */
function hashOf(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/** A shared exercise is known by its text, whichever link it came in. */
export function exerciseId({ task, setup, answer }: Exercise): string {
  return `shared.${hashOf([task, setup, answer])}`;
}

export interface OwnSet {
  readonly id: string;
  readonly set: ExerciseSet;
}

export function ownSets(): OwnSet[] {
  const keys = [...new Set([...storage.keys(), ...refused.keys()])].toSorted();
  return keys.flatMap((key) => {
    const set = key.startsWith(SET) && read(key, exerciseSetSchema);
    return set ? [{ id: key.slice(SET.length), set }] : [];
  });
}

/** Parsing puts the fields in one order. */
function textOf(set: ExerciseSet): string {
  return JSON.stringify(v.parse(exerciseSetSchema, set));
}

export function findOwnSet(set: ExerciseSet): OwnSet | undefined {
  return ownSets().find((own) => textOf(own.set) === textOf(set));
}

/** The copy that was made before, unless it has been renamed into a set of its own. */
export function copyOf(set: ExerciseSet): OwnSet {
  const sets = ownSets();
  const prefix = `copy.${hashOf(textOf(set))}.`;
  for (let count = 1; ; count++) {
    const title = `${set.title || 'Untitled'} (copy${count > 1 ? ` ${count}` : ''})`;
    const namesake = sets.find((own) => own.set.title === title);
    if (!namesake) return { id: prefix + newDraftId(), set: { ...set, title } };
    if (namesake.id.startsWith(prefix)) return namesake;
  }
}

/** Gives the id that it was saved under: a new one if another tab has changed the set meanwhile. */
export function saveSet(before: OwnSet, edited: ExerciseSet): string {
  const stored = read(SET + before.id, exerciseSetSchema);
  const id = stored && textOf(stored) !== textOf(before.set) ? newDraftId() : before.id;
  write(SET + id, edited);
  return id;
}

export function deleteSet(id: string): void {
  storage.removeItem(SET + id);
  refused.delete(SET + id);
  announceChange();
}
