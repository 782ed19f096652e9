/** The shape of a scenario and its view, wherever they come from outside: links and drafts. */
import * as v from 'valibot';
import { parameterValues } from '../../base/parameters.ts';
import type { Scenario } from '../../database/report.ts';
import type { Fingerprint } from '../../judge/fingerprint.ts';
import type { Cell } from '../../types/type.ts';

export const LARGEST_BUDGET = 1000;
export const LARGEST_EFFORT = 1000;
/** Raise it whenever the search tries databases in another order, and so may find other rows. */
export const SEARCH_EDITION = 2;

const TAB_IDS = ['optimize', 'compare', 'plan', 'bugs', 'lessons'] as const;

export type TabId = (typeof TAB_IDS)[number];

export const LESSON_STAGES = ['predict', 'reveal', 'change', 'exercise'] as const;

export type LessonStage = (typeof LESSON_STAGES)[number];

export interface Exercise {
  readonly task: string;
  readonly hint?: string;
  readonly setup: string;
  /** The reference query. */
  readonly answer: string;
}

export interface ExerciseSet {
  readonly title: string;
  readonly exercises: readonly Exercise[];
}

/** How the page shows a scenario. Nothing here changes a result. */
export interface View {
  /** A step's index. Without it the page selects the guilty step, or else all steps. */
  readonly step?: number | 'all';
  /** Bugs that are switched to Fixed: off, but still offered. */
  readonly fixed?: readonly string[];
  /** One pasted plan, with the step or stage on show, or two to compare. */
  readonly pasted?: Readonly<{ texts: readonly string[]; stage?: number | 'all' | 'final' }>;
  /** The id of the bug that is open on the Bugs tab. */
  readonly entry?: string;
  /** Query B of "Compare queries". Query A is the scenario's. */
  readonly otherQuery?: string;
  /** `effort` multiplies the number of databases to try. `shrinks` asks for the smallest data. */
  readonly search?: Readonly<{ effort?: number; shrinks?: boolean }>;
  /** The results wait to be revealed. */
  readonly hidden?: boolean;
  /** `picks` are the rows that the student expects, by their place among the choices. */
  readonly lesson?: Readonly<{ id: string; stage?: LessonStage; picks?: readonly number[] }>;
  /** A lecturer's exercises, and the index of the open one. */
  readonly practice?: Readonly<{ set: ExerciseSet; at: number }>;
  /** The section of the page. Without it, `optimize`. */
  readonly tab?: TabId;
}

export interface PageState {
  readonly scenario: Scenario;
  readonly view?: View;
}

export interface LinkState extends PageState {
  /** The results when the link was made. */
  readonly fingerprint?: Fingerprint;
}

const names = v.optional(v.array(v.string()));

// A record's schema would drop a parameter named `constructor` without a word.
const parametersSchema = v.custom<Record<string, Cell>>(
  (input) =>
    typeof input === 'object' &&
    input !== null &&
    !Array.isArray(input) &&
    Object.values(input).every((value) => value === null || typeof value === 'string'),
);

// Strict, since an option that was dropped unread could change the answer.
const optionsSchema = v.strictObject({
  optimize: v.optional(v.boolean()),
  bugs: names,
  recursion: v.optional(v.picklist(['conservative', 'fixpoint', 'all-nullable'])),
  budget: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(LARGEST_BUDGET))),
  disabledRules: names,
  disabledGuards: names,
  parameters: v.optional(
    v.pipe(
      parametersSchema,
      v.transform((given) => Object.fromEntries(parameterValues(given))),
    ),
  ),
  now: v.optional(v.string()),
});

const stepSchema = v.union([v.literal('all'), v.pipe(v.number(), v.integer(), v.minValue(0))]);

const pastedSchema = v.object({
  texts: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(2)),
  stage: v.optional(v.union([stepSchema, v.literal('final')])),
});

const searchSchema = v.object({
  effort: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(LARGEST_EFFORT))),
  shrinks: v.optional(v.boolean()),
});

const lessonSchema = v.object({
  id: v.string(),
  stage: v.optional(v.picklist(LESSON_STAGES)),
  picks: v.optional(v.array(v.number())),
});

export const exerciseSetSchema = v.object({
  title: v.string(),
  exercises: v.array(
    v.object({
      task: v.string(),
      hint: v.optional(v.string()),
      setup: v.string(),
      answer: v.string(),
    }),
  ),
});

const practiceSchema = v.pipe(
  v.object({ set: exerciseSetSchema, at: v.number() }),
  v.check(({ set, at }) => at in set.exercises),
);

const viewSchema = v.object({
  hidden: v.optional(v.boolean()),
  lesson: v.optional(lessonSchema),
  practice: v.optional(practiceSchema),
  otherQuery: v.optional(v.string()),
  search: v.optional(searchSchema),
  step: v.optional(stepSchema),
  pasted: v.optional(pastedSchema),
  fixed: names,
  entry: v.optional(v.string()),
  tab: v.optional(v.picklist(TAB_IDS)),
});

export const pageStateSchema = v.object({
  scenario: v.object({ setup: v.string(), query: v.string(), options: optionsSchema }),
  view: v.optional(viewSchema, {}),
});

const digestSchema = v.union([
  v.picklist(['error', 'open']),
  v.strictObject({
    rows: v.number(),
    hash: v.number(),
    doubles: v.optional(v.tuple([v.number(), v.number()])),
  }),
]);

const fingerprintSchema = v.union([
  v.tuple([digestSchema, digestSchema, v.number()]),
  v.tuple([digestSchema, digestSchema]),
]);

export const linkStateSchema = v.object({
  ...pageStateSchema.entries,
  // One of an unknown kind proves nothing, and is no reason to refuse the link.
  fingerprint: v.fallback(v.optional(fingerprintSchema), undefined),
});
