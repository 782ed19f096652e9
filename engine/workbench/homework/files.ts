/** The lecturer's file of a set, and the student's hand-in. docs/links.md has the details. */
import * as v from 'valibot';
import {
  attemptSchema,
  exerciseSetSchema,
  listOf,
  type Attempt,
  type ExerciseSet,
  type Homework,
} from '../links/exerciseSchema.ts';
import {
  claimsToBe,
  FileError,
  readVersioned,
  writeVersioned,
  type FileFormat,
} from '../links/versionedFile.ts';
import { answerTo, keysOf } from './questions.ts';

/** No answer needs so much, and a hundred such files still fit in memory. */
export const MOST_HAND_IN_BYTES = 5_000_000;
export const TOO_LARGE = `This file is over ${MOST_HAND_IN_BYTES / 1_000_000} MB, so it is no hand-in.`;

const handInSchema = v.object({
  student: v.string(),
  /** By the student's clock. */
  savedAt: v.optional(v.string()),
  /** The set's title. */
  set: v.string(),
  /** One for each exercise, answered or not, under its key. */
  answers: listOf(v.object({ exercise: v.string(), ...attemptSchema.entries })),
});

export type HandIn = v.InferOutput<typeof handInSchema>;

const HAND_IN: FileFormat<HandIn> = {
  id: 'nullscope-hand-in',
  version: 1,
  noun: 'hand-in',
  schema: handInSchema,
  advice: 'It must be the file that “Hand in” saves.',
};

const SET_FILE: FileFormat<ExerciseSet> = {
  id: 'nullscope-exercises',
  version: 1,
  noun: 'set of exercises',
  schema: v.pipe(
    exerciseSetSchema,
    v.forward(
      v.check(({ exercises }) => exercises.length > 0),
      ['exercises'],
    ),
  ),
  advice: 'It must be the file that “Save as a file” in the set’s editor saves.',
};

/** `attempts` has one for each exercise. */
export function writeHandIn(
  set: Homework | ExerciseSet,
  student: string,
  attempts: readonly Attempt[],
  savedAt: Date,
): string {
  const answers = keysOf(set).map((exercise, at) => ({
    exercise,
    ...answerTo(set.exercises[at], attempts[at]),
  }));
  return writeVersioned(HAND_IN, {
    student,
    savedAt: savedAt.toISOString(),
    set: set.title,
    answers,
  });
}

/** Throws FileError. */
export function readHandIn(text: string): HandIn {
  if (text.startsWith('PK\x03\x04')) throw new FileError('This is an archive. Unpack it first.');
  if (isSetFile(text)) throw new FileError('This is a set of exercises, and not a hand-in.');
  return readVersioned(HAND_IN, text);
}

export function writeSetFile(set: ExerciseSet): string {
  return writeVersioned(SET_FILE, set);
}

export function isSetFile(text: string): boolean {
  return claimsToBe(SET_FILE, text) && !claimsToBe(HAND_IN, text);
}

/** Throws FileError. */
export function readSetFile(text: string): ExerciseSet {
  if (claimsToBe(HAND_IN, text)) {
    throw new FileError('This is a hand-in, and not a set of exercises.');
  }
  return readVersioned(SET_FILE, text);
}
