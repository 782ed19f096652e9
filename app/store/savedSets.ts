/** The sets of exercises that are kept in the browser: a lecturer's own, and those that a student opened. */
import * as v from 'valibot';
import { hashOf, keysOf } from '../../engine/workbench/homework/questions.ts';
import {
  exerciseSetSchema,
  homeworkSchema,
  type ExerciseSet,
  type Homework,
} from '../../engine/workbench/links/exerciseSchema.ts';
import { newDraftId } from './drafts.ts';
import { read, readAll, remove, write } from './savedLessons.ts';

const OWN = 'exercises.';
/** A full set as it was when it went out as homework, under its own id and its version. */
const ISSUED = 'issued.';
const OPENED = 'opened.';

export interface OwnSet {
  readonly id: string;
  readonly set: ExerciseSet;
}

/** A set as its link holds it. */
export type SharedSet = Readonly<
  { kind: 'practice'; set: ExerciseSet } | { kind: 'homework'; set: Homework }
>;

const openedSchema = v.object({
  openedAt: v.number(),
  shared: v.variant('kind', [
    v.object({ kind: v.literal('practice'), set: exerciseSetSchema }),
    v.object({ kind: v.literal('homework'), set: homeworkSchema }),
  ]),
});

export function ownSets(): OwnSet[] {
  return readAll(OWN, exerciseSetSchema).map(({ id, value }) => ({ id, set: value }));
}

/** Parsing puts the fields in one order. */
function textOf(set: ExerciseSet): string {
  return JSON.stringify(v.parse(exerciseSetSchema, set));
}

/** The same for sets that ask the same, whatever their answers. */
function versionOf(set: ExerciseSet | Homework): string {
  return hashOf(keysOf(set));
}

export function findOwnSet({ kind, set }: SharedSet): OwnSet | undefined {
  return ownSets().find((own) =>
    kind === 'homework' ? versionOf(own.set) === versionOf(set) : textOf(own.set) === textOf(set),
  );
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

/** Makes a set from a file one of the user's own, unless it is that already. */
export function adoptSet(set: ExerciseSet): OwnSet {
  const own = findOwnSet({ kind: 'practice', set }) ?? { id: newDraftId(), set };
  write(OWN + own.id, set);
  return own;
}

const issuedKey = ({ id, set }: OwnSet): string => `${ISSUED}${id}/${versionOf(set)}`;

/** Gives the id that it was saved under: a new one if another tab has changed the set meanwhile. */
export function saveSet(before: OwnSet, edited: ExerciseSet): string {
  const stored = read(OWN + before.id, exerciseSetSchema);
  const id = stored && textOf(stored) !== textOf(before.set) ? newDraftId() : before.id;
  write(OWN + id, edited);
  // A mended answer belongs to the version that went out.
  const issued = issuedKey({ id, set: edited });
  if (read(issued, exerciseSetSchema)) write(issued, edited);
  return id;
}

/** Keeps what goes out as homework, so that later edits leave its hand-ins markable. */
export function keepIssued(own: OwnSet): void {
  write(issuedKey(own), own.set);
}

/** Whether the set went out as homework, and now asks something else. */
export function hasChangedSinceIssued(own: OwnSet): boolean {
  const issued = readAll(`${ISSUED}${own.id}/`, exerciseSetSchema);
  return issued.length > 0 && issued.every(({ id }) => id !== versionOf(own.set));
}

/** Those that went out as homework, and have been edited since. */
export function earlierVersions(): ExerciseSet[] {
  const current = ownSets().map(({ set }) => versionOf(set));
  return readAll(ISSUED, exerciseSetSchema)
    .map(({ value }) => value)
    .filter((set) => !current.includes(versionOf(set)));
}

export function deleteSet(id: string): void {
  const issued = `${ISSUED}${id}/`;
  for (const version of readAll(issued, exerciseSetSchema)) remove(issued + version.id);
  remove(OWN + id);
}

/** A lecturer's own sets are listed as such. */
export function rememberOpened(shared: SharedSet): void {
  if (findOwnSet(shared)) return;
  const id = hashOf([shared.kind, shared.set.title, versionOf(shared.set)]);
  write(OPENED + id, { openedAt: Date.now(), shared });
}

/** The latest first. */
export function openedSets(): { id: string; shared: SharedSet }[] {
  return readAll(OPENED, openedSchema)
    .filter(({ value }) => value.shared.set.exercises.length > 0)
    .toSorted((a, b) => b.value.openedAt - a.value.openedAt)
    .map(({ id, value }) => ({ id, shared: value.shared }));
}

export function forgetOpened(id: string): void {
  remove(OPENED + id);
}
