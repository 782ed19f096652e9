/** What is kept in the browser. Each thing has its own key, so that two tabs undo nothing. */
import * as v from 'valibot';
import { create } from 'zustand';
import { hashOf, keyOf } from '../../engine/workbench/homework/questions.ts';
import { attemptSchema, type Exercise } from '../../engine/workbench/links/exerciseSchema.ts';
import { isEmbedded } from './embedded.ts';
import { storage } from './storage.ts';

const VERSION = 1;
const PROGRESS = 'progress.';
const STUDENT = 'student';

const progressSchema = v.object({
  revealed: v.optional(v.boolean()),
  passed: v.optional(v.boolean()),
  // The latest attempt at the exercise.
  ...attemptSchema.entries,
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

export function read<Value>(
  key: string,
  value: v.GenericSchema<unknown, Value>,
): Value | undefined {
  const schema = v.pipe(
    v.string(),
    v.parseJson(),
    v.object({ version: v.literal(VERSION), value }),
  );
  const parsed = v.safeParse(schema, refused.get(key) ?? storage.getItem(key));
  return parsed.success ? parsed.output.value : undefined;
}

/** All that is kept under the prefix. An `id` is the rest of its key. */
export function readAll<Value>(
  prefix: string,
  schema: v.GenericSchema<unknown, Value>,
): { id: string; value: Value }[] {
  const keys = [...new Set([...storage.keys(), ...refused.keys()])].toSorted();
  return keys.flatMap((key) => {
    const value = key.startsWith(prefix) && read(key, schema);
    return value ? [{ id: key.slice(prefix.length), value }] : [];
  });
}

export function write(key: string, value: unknown): void {
  const text = JSON.stringify({ version: VERSION, value });
  if (storage.setItem(key, text)) refused.delete(key);
  else refused.set(key, text);
  announceChange();
}

export function remove(key: string): void {
  storage.removeItem(key);
  refused.delete(key);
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

/** A shared exercise is known by its text, whichever link it came in. */
export function exerciseId(exercise: Exercise): string {
  if (exercise.kind !== undefined) return `shared.${keyOf(exercise, undefined)}`;
  const { task, setup, answer, requires = [], forbids = [] } = exercise;
  const demands = requires.length + forbids.length > 0 ? [requires, forbids] : [];
  return `shared.${hashOf([task, setup, answer, ...demands])}`;
}

/** The name that goes on hand-ins. */
export function studentName(): string {
  return read(STUDENT, v.string()) ?? '';
}

export function recordStudentName(name: string): void {
  write(STUDENT, name);
}
