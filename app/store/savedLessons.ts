/** What is kept in the browser. Each thing has its own key, so that two tabs undo nothing. */
import * as v from 'valibot';
import { create } from 'zustand';
import {
  exerciseSetSchema,
  type Exercise,
  type ExerciseSet,
} from '../../engine/workbench/links/linkSchema.ts';
import { newDraftId } from './drafts.ts';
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
  useSaved.setState({ isRefused: refused.size > 0 });
}

/** `id` is a lesson's, or an exercise's. */
export function progressOf(id: string): Progress {
  return read(PROGRESS + id, progressSchema) ?? {};
}

export function recordProgress(id: string, news: Progress): void {
  write(PROGRESS + id, { ...progressOf(id), ...news });
}

/** A shared exercise is known by its text (as an FNV-1a hash), whichever link it came in. */
export function exerciseId({ task, setup, answer }: Exercise): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify([task, setup, answer]))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return `shared.${(hash >>> 0).toString(36)}`;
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

/** Gives the id that it was saved under: a new one if another tab has changed the set meanwhile. */
export function saveSet(before: OwnSet, edited: ExerciseSet): string {
  const stored = read(SET + before.id, exerciseSetSchema);
  // Parsing puts the fields in one order.
  const known = v.parse(exerciseSetSchema, before.set);
  const id = stored && JSON.stringify(stored) !== JSON.stringify(known) ? newDraftId() : before.id;
  write(SET + id, edited);
  return id;
}

export function deleteSet(id: string): void {
  storage.removeItem(SET + id);
  refused.delete(SET + id);
  useSaved.setState({ isRefused: refused.size > 0 });
}
