/** Sorts out a pile of files before any is graded: whose each is, and whether it is for this set. */
import { groupBy } from '../../base/groups.ts';
import { shortened } from '../../base/wording.ts';
import type { Attempt, ExerciseSet } from '../links/exerciseSchema.ts';
import { FileError } from '../links/versionedFile.ts';
import { readHandIn, type HandIn } from './files.ts';
import { keysOf } from './questions.ts';

const LONGEST_NAME = 120;

/** `problem` is why it could not be read. */
export type GivenFile = Readonly<{ name: string } & ({ text: string } | { problem: string })>;

export interface Entry {
  readonly file: string;
  readonly student: string;
  readonly savedAt?: string;
  /** What the lecturer should know of it, or why it is not marked. */
  readonly notes: readonly string[];
  /** One for each exercise, and nothing for one that the student never saw. Absent if it is not marked. */
  readonly attempts?: readonly (Attempt | undefined)[];
}

function handInOf(file: GivenFile): HandIn | FileError {
  if ('problem' in file) return new FileError(file.problem);
  try {
    return readHandIn(file.text);
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}

function entryOf(set: ExerciseSet, keys: readonly string[], file: GivenFile): Entry {
  const handIn = handInOf(file);
  if (handIn instanceof FileError) return { file: file.name, student: '', notes: [handIn.message] };
  const student = shortened(
    handIn.student.normalize().trim().replaceAll(/\s+/g, ' '),
    LONGEST_NAME,
  );
  const entry = { file: file.name, student, savedAt: handIn.savedAt };
  const attempts = keys.map((key) => handIn.answers.find(({ exercise }) => exercise === key));
  const unseen = attempts.flatMap((attempt, at) => (attempt ? [] : at + 1));
  if (unseen.length === 0) return { ...entry, attempts, notes: [] };
  // Two sets may share an exercise, so only the title tells an edited set from another one.
  if (handIn.set !== set.title) {
    const title = shortened(handIn.set || 'Untitled', LONGEST_NAME);
    return { ...entry, notes: [`It is for another set, “${title}”.`] };
  }
  const version = 'It is for another version of this set';
  if (unseen.length === keys.length) {
    return { ...entry, notes: [`${version}, in which every exercise differs.`] };
  }
  const which =
    unseen.length > 1 ? `exercises ${unseen.join(', ')} differ` : `exercise ${unseen[0]} differs`;
  return { ...entry, attempts, notes: [`${version}, in which ${which}.`] };
}

/** Two students may share a name, so only an exact copy goes unmarked. */
function amongNamesakes(entry: Entry, namesakes: readonly Entry[]): Entry {
  const answers = ({ attempts }: Entry): string => JSON.stringify(attempts);
  const versions = [...groupBy(namesakes, answers).values()].map(([first]) => first);
  const original = versions.find((version) => answers(version) === answers(entry)) ?? entry;
  if (original !== entry) {
    return {
      ...entry,
      attempts: undefined,
      notes: [`It has the same name and answers as ${original.file}.`],
    };
  }
  const notes = versions
    .filter((other) => other !== entry)
    .map(({ file, savedAt }) => {
      const isDated = savedAt && entry.savedAt && savedAt !== entry.savedAt;
      const when = isDated ? `, saved ${savedAt > entry.savedAt ? 'later' : 'earlier'}` : '';
      return `This name is also on ${file}${when}.`;
    });
  return { ...entry, notes: [...entry.notes, ...notes] };
}

/** One for each file, in their order. */
export function entriesOf(set: ExerciseSet, files: readonly GivenFile[]): Entry[] {
  const keys = keysOf(set);
  const entries = files.map((file) => entryOf(set, keys, file));
  const nameOf = ({ student }: Entry): string => student.toLowerCase();
  const byName = groupBy(
    entries.filter(({ attempts }) => attempts),
    nameOf,
  );
  return entries.map((entry) => {
    if (!entry.attempts) return entry;
    if (entry.student === '') return { ...entry, notes: [...entry.notes, 'It has no name.'] };
    return amongNamesakes(entry, byName.get(nameOf(entry)) ?? []);
  });
}

/** The set that the files answer best. Among equals, the first. */
export function likeliestSet(
  sets: readonly ExerciseSet[],
  files: readonly GivenFile[],
): ExerciseSet | undefined {
  const fit = (set: ExerciseSet): number =>
    entriesOf(set, files).reduce(
      (sum, { attempts = [] }) => sum + attempts.filter(Boolean).length / set.exercises.length,
      0,
    );
  const fits = sets.map(fit);
  return sets.at(fits.indexOf(Math.max(...fits)));
}
