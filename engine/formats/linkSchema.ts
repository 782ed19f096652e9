/** The shape of a scenario and its view, wherever they come from outside: links and drafts. */
import * as v from 'valibot';
import type { Scenario } from '../database/report.ts';

export const LARGEST_BUDGET = 1000;

const TAB_IDS = ['optimize', 'plan', 'bugs'] as const;

export type TabId = (typeof TAB_IDS)[number];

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
  /** The section of the page. Without it, `optimize`. */
  readonly tab?: TabId;
}

export interface PageState {
  readonly scenario: Scenario;
  readonly view?: View;
}

const names = v.optional(v.array(v.string()));

// Strict, since an option that was dropped unread could change the answer.
const optionsSchema = v.strictObject({
  optimize: v.optional(v.boolean()),
  bugs: names,
  recursion: v.optional(v.picklist(['conservative', 'fixpoint', 'all-nullable'])),
  budget: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(LARGEST_BUDGET))),
  disabledRules: names,
  disabledGuards: names,
});

const stepSchema = v.union([v.literal('all'), v.pipe(v.number(), v.integer(), v.minValue(0))]);

const pastedSchema = v.object({
  texts: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(2)),
  stage: v.optional(v.union([stepSchema, v.literal('final')])),
});

const viewSchema = v.object({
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
