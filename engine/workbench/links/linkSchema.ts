/** The shape of a scenario and its view, wherever they come from outside: links and drafts. */
import * as v from 'valibot';
import { LARGEST_BOUND } from '../../base/limits.ts';
import { parameterValues } from '../../base/parameters.ts';
import type { Scenario } from '../../database/report.ts';
import type { Fingerprint } from '../../judge/fingerprint.ts';
import type { Cell } from '../../types/type.ts';
import { userRuleSchema } from '../../userRules/shape.ts';
import { dialectSchema, exerciseSetSchema, homeworkSchema, listOf } from './exerciseSchema.ts';

export const LARGEST_BUDGET = 1000;
export const LARGEST_EFFORT = 1000;
/** Raise it whenever the search tries databases in another order, and so may find other rows. */
export const SEARCH_EDITION = 2;

export const TAB_IDS = ['optimize', 'compare', 'rules', 'plan', 'bugs', 'lessons'] as const;

export type TabId = (typeof TAB_IDS)[number];

const PLAN_FORMS = ['cards', 'outline', 'text'] as const;

export type PlanForm = (typeof PLAN_FORMS)[number];

export const LESSON_STAGES = ['predict', 'reveal', 'change', 'exercise'] as const;

export type LessonStage = (typeof LESSON_STAGES)[number];

export type RuleText = Readonly<v.InferOutput<typeof ruleTextSchema>>;
export type Observed = Readonly<v.InferOutput<typeof observedSchema>>;
export type View = Readonly<v.InferOutput<typeof viewSchema>>;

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
  rules: v.optional(listOf(userRuleSchema)),
  parameters: v.optional(
    v.pipe(
      parametersSchema,
      v.transform((given) => Object.fromEntries(parameterValues(given))),
    ),
  ),
  now: v.optional(v.string()),
  dialect: dialectSchema,
});

const stepSchema = v.union([v.literal('all'), v.pipe(v.number(), v.integer(), v.minValue(0))]);

const pastedSchema = v.object({
  texts: v.pipe(listOf(v.string()), v.minLength(1), v.maxLength(2)),
  stage: v.optional(v.union([stepSchema, v.literal('final')])),
});

const observedSchema = v.object({
  rows: listOf(listOf(v.nullable(v.string()))),
  /** They were read from a print, and not marked by hand. */
  isPrinted: v.optional(v.boolean()),
  /** The query or its data was edited after they were given. */
  isStale: v.optional(v.boolean()),
});

const searchSchema = v.object({
  /** Multiplies the number of databases to try. */
  effort: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(LARGEST_EFFORT))),
  /** Asks for the smallest data. */
  shrinks: v.optional(v.boolean()),
});

const proofSchema = v.object({
  /** The bound to reach, in rows a table. */
  rows: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(LARGEST_BOUND)),
});

const ruleTextSchema = v.object({
  text: v.string(),
  /** Which of the text's rules is on show. */
  at: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
});

const lessonSchema = v.object({
  id: v.string(),
  stage: v.optional(v.picklist(LESSON_STAGES)),
  /** The rows that the student expects, by their place among the choices. */
  picks: v.optional(listOf(v.number())),
});

/** A set, and the index of its open exercise. */
function placeIn<Set extends { exercises: readonly unknown[] }>(
  set: v.GenericSchema<unknown, Set>,
): v.GenericSchema<unknown, { set: Set; at: number }> {
  return v.pipe(
    v.object({ set, at: v.number() }),
    v.check((place) => place.at in place.set.exercises),
  );
}

/** How the page shows a scenario. Nothing here changes a result. */
const viewSchema = v.object({
  /** The results wait to be revealed. */
  hidden: v.optional(v.boolean()),
  lesson: v.optional(lessonSchema),
  /** A lecturer's exercises, with their answers. */
  practice: v.optional(placeIn(exerciseSetSchema)),
  /** The same without them. */
  homework: v.optional(placeIn(homeworkSchema)),
  /** Query B of "Compare queries". Query A is the scenario's. */
  otherQuery: v.optional(v.string()),
  search: v.optional(searchSchema),
  /** Asks for a proof that the two queries are equal. The verdict is never stored. */
  prove: v.optional(proofSchema),
  /** The same for the step on show, or for all of them. */
  proveSteps: v.optional(proofSchema),
  /** The rows that the user's own engine gave for the query. */
  observed: v.optional(observedSchema),
  /** A step's index. Without it the page selects the guilty step, or else all steps. */
  step: v.optional(stepSchema),
  /** How plans are drawn. Without it the page chooses. */
  form: v.optional(v.picklist(PLAN_FORMS)),
  /** One pasted plan, with the step or stage on show, or two to compare. */
  pasted: v.optional(pastedSchema),
  /** The editor of the Rules tab. Without it, the first ready rule. */
  rule: v.optional(ruleTextSchema),
  /** Bugs that are switched to Fixed: off, but still offered. */
  fixed: v.optional(listOf(v.string())),
  /** The id of the bug that is open on the Bugs tab. */
  entry: v.optional(v.string()),
  /** The section of the page. Without it, `optimize`. */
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
