/** The shape of exercises, of their sets and of attempts at them. docs/teaching.md describes each. */
import * as v from 'valibot';
import { DIALECT_NAMES } from '../../dialects/names.ts';

/** What a task may demand or forbid. Sets hold these ids, so none may change. */
export const CONSTRUCTS = [
  'subquery',
  'with',
  'recursion',
  'join',
  'outer-join',
  'in',
  'exists',
  'any-or-all',
  'aggregate',
  'group-by',
  'having',
  'window',
  'distinct',
  'set-operation',
  'limit',
  'case',
  'coalesce',
  'or',
] as const;

export type Construct = (typeof CONSTRUCTS)[number];

export const listOf = <Item>(item: v.GenericSchema<Item>): v.GenericSchema<readonly Item[]> =>
  v.array(item);

export const dialectSchema = v.optional(v.picklist(DIALECT_NAMES));

const constructs = v.optional(listOf(v.picklist(CONSTRUCTS)));

const wording = { task: v.string(), hint: v.optional(v.string()) };

/** Write a query. It has no `kind`, as it was once the only one. */
const queryEntries = {
  kind: v.optional(v.undefined()),
  ...wording,
  setup: v.string(),
  requires: constructs,
  forbids: constructs,
};

/** None of these holds its answer: the grader works that out. */
const otherKinds = [
  // Find data that parts two queries.
  v.object({
    kind: v.literal('data'),
    ...wording,
    setup: v.string(),
    left: v.string(),
    right: v.string(),
  }),
  // Predict a query's rows.
  v.object({ kind: v.literal('rows'), ...wording, setup: v.string(), query: v.string() }),
  // Say which of its columns may be NULL.
  v.object({ kind: v.literal('nullable'), ...wording, setup: v.string(), query: v.string() }),
  // Choose the guards that make a rule sound.
  v.object({
    kind: v.literal('guards'),
    ...wording,
    given: listOf(v.string()),
    from: v.string(),
    to: v.string(),
    choices: listOf(v.string()),
  }),
] as const;

/** `answer` is the reference query. */
const exerciseSchema = v.variant('kind', [
  v.object({ ...queryEntries, answer: v.string() }),
  ...otherKinds,
]);

export const exerciseSetSchema = v.object({
  title: v.string(),
  dialect: dialectSchema,
  /** It is shared without its answers. */
  isHomework: v.optional(v.boolean()),
  exercises: listOf(exerciseSchema),
});

/** Enough of the reference's result to recognise it by, and too little to read it from. */
const expectedSchema = v.object({
  /** The family of each column's type. */
  columns: listOf(v.string()),
  /** A hash of the rows, in any order. Absent where more than one result is right. */
  rows: v.optional(v.string()),
  /** Under ORDER BY: where each run of tied rows ends, and a hash of the runs. */
  order: v.optional(v.object({ ties: listOf(v.number()), hash: v.string() })),
  needsOrderBy: v.optional(v.boolean()),
});

const questionSchema = v.variant('kind', [
  v.object({ ...queryEntries, expected: expectedSchema }),
  ...otherKinds,
]);

/** A set as students get it, without its answers. */
export const homeworkSchema = v.object({
  title: v.string(),
  dialect: dialectSchema,
  exercises: listOf(questionSchema),
});

/** Each kind of exercise reads one field. An empty list is an answer, and an absent one is none. */
export const attemptSchema = v.object({
  query: v.optional(v.string()),
  /** The tables, with the rows that the student gave them. */
  setup: v.optional(v.string()),
  /** The cells as they were typed. */
  rows: v.optional(listOf(listOf(v.string()))),
  /** Columns, by their place from 0. */
  nullable: v.optional(listOf(v.number())),
  guards: v.optional(listOf(v.string())),
});

export type Exercise = Readonly<v.InferOutput<typeof exerciseSchema>>;
export type ExerciseSet = Readonly<v.InferOutput<typeof exerciseSetSchema>>;
export type Expected = Readonly<v.InferOutput<typeof expectedSchema>>;
export type Homework = Readonly<v.InferOutput<typeof homeworkSchema>>;
export type Attempt = Readonly<v.InferOutput<typeof attemptSchema>>;

/** An exercise as a student may meet it: with its answer, or without. */
export type PosedExercise = Exercise | Homework['exercises'][number];

export type ExerciseKind = NonNullable<Exercise['kind']> | 'query';
export type QueryExercise = Extract<Exercise, { answer: string }>;
export type ExerciseOf<Kind extends Exercise['kind']> = Extract<Exercise, { kind: Kind }>;
