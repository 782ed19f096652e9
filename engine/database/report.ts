/** What goes into the engine and what comes out. All of it is plain data. */
import type { Span, SqlErrorKind } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import type { Switches } from '../bugs/settings.ts';
import type { DialectOption } from '../dialects/names.ts';
import type { BrokenClaim, MarkTable, Phrase, ResultDiff } from '../explain/view.ts';
import type { Warning } from '../explain/warnings/warning.ts';
import type { Cell } from '../types/type.ts';

export type { BrokenClaim };

export interface Options extends Switches {
  /** Multiplies the default budget of rows, iterations, memory and work: 1 to 1000. */
  budget?: number;
  /** Values by name: `1` for `$1` and for the first `?`, and `id` for `:id` and `@id`. */
  parameters?: Readonly<Record<string, Cell>>;
  /** What `now()` gives, as in `2024-02-29 12:00:00+00`. By default, the time when it is first read. */
  now?: string;
}

/** The dialect is the setup's too, so the library takes it when a database is opened. */
export type ScenarioOptions = Options & DialectOption;

export interface Scenario {
  readonly setup: string;
  readonly query: string;
  readonly options: ScenarioOptions;
}

export interface ResultColumn {
  name: string;
  type: string;
  /** The whole type, where it has modifiers or is a domain: `varchar(20)` beside `text`. */
  declaredType?: string;
  nullable: boolean;
}

export interface Result {
  columns: ResultColumn[];
  rows: Cell[][];
}

/** `stopped` is out of budget, with the first of the rows so far. */
export interface Outcome extends Result {
  status: 'ok' | 'error' | 'stopped';
  message?: string;
  /** Of the error. `unsupported` says that only we cannot run it. */
  kind?: SqlErrorKind;
  span?: Span;
  /** In the page's report: how many rows of a very big result are left out of `rows`. */
  omitted?: number;
}

export interface GuardReport {
  /** Completes "Safe only if ...". */
  readonly requires: string;
  /** Why it does not hold here. Present only when a bug or a switch let the rule fire anyway. */
  readonly violation?: Phrase;
}

export interface StepReport {
  readonly rule: string;
  /** Short enough for a chip, as in "IN → semi join". */
  readonly title: string;
  readonly explanation: Phrase;
  readonly housekeeping: boolean;
  readonly guards: readonly GuardReport[];
}

/** A rule that matched and was stopped by a guard. */
export interface HeldBack {
  readonly rule: string;
  readonly guard: string;
  /** As `disabledGuards` names it. */
  readonly guardKey: string;
  readonly message: Phrase;
  readonly span?: Span;
}

/** Something in the query that is planned, but cannot run. */
export interface OpaqueReport {
  readonly message: string;
  readonly span?: Span;
  /** The name of the parameter, where all that is lacking is its value. */
  readonly parameter?: string;
}

export interface ParameterReport {
  /** Its key in the options' `parameters`. */
  readonly name: string;
  /** As the plan shows it. */
  readonly text: string;
  readonly type: string;
}

export interface Analysis {
  readonly verdict: 'same' | 'different' | 'inconclusive';
  /** The verdict as a sentence. */
  readonly headline: string;
  /** The guilty step and what it did, or why nothing can be concluded. May be empty. */
  readonly detail: Phrase;
  readonly original: Outcome;
  readonly optimized: Outcome;
  readonly diff: ResultDiff;
  readonly steps: readonly StepReport[];
  /** The index of the first step that changes the outcome. */
  readonly culprit: number | null;
  readonly heldBack: readonly HeldBack[];
  /** In the order of the query's text. A run is refused only when it needs one of them. */
  readonly opaque: readonly OpaqueReport[];
  readonly parameters: readonly ParameterReport[];
  readonly brokenClaim?: BrokenClaim;
  /** Present when a rule that rewrites a semi join's mark matched, whether or not its guard let it fire. */
  readonly marks?: MarkTable;
}

export interface Noted {
  /** What was skipped, or read in one of several ways. A span is in the text that `source` names. */
  readonly notes: readonly (Note & { readonly source: 'setup' | 'query' })[];
}

/** The page asks for warnings apart, since the first verdict can do without their code. */
export interface WarnedAnalysis extends Analysis {
  /** The surest first, and those of one trap together. */
  readonly warnings: readonly Warning[];
}
