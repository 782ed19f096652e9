/** What people read about a bug. Plain data, so that the page can show it. */

/**
 * What the report gives: the mechanism (`stated`), only the symptom (`inferred`), only a wrong
 * flag (`constructed`), or an idea for a fix that the model takes at its word (`suggested`).
 */
export type Evidence = 'stated' | 'inferred' | 'constructed' | 'suggested';

export interface BugDescription {
  /** Part of the link format: never renamed. */
  readonly id: string;
  readonly title: string;
  readonly engine: string;
  /** The report that this is a model of. */
  readonly url: string;
  /** The report's number, as in `#27643`. */
  readonly report: string;
  readonly kind: string;
  readonly evidence: Evidence;
  readonly story: string;
  readonly example: Readonly<{ setup: string; query: string }>;
  /** Bugs of one family replace the same part of the optimizer, so only one can be on. */
  readonly family?: string;
  /** Its place in the page's choice of a guard for the bucketed semi join. */
  readonly markGuard?: Readonly<{ label: string; meaning: string }>;
}

/** A description, with the parts of the optimizer that the bug changes. */
export interface BugEntry extends BugDescription {
  readonly changedGuards: readonly Readonly<{ key: string; change: 'dropped' | 'swapped' }>[];
  /** The rule of the step that puts its faulty operator in. */
  readonly operatorRule?: string;
  /** It replaces the analysis that the `recursion` option chooses. */
  readonly overridesRecursion: boolean;
}
