/** What people read about a bug. Plain data, so that the page can show it. */
export interface BugEntry {
  /** Part of the link format: never renamed. */
  readonly id: string;
  readonly title: string;
  readonly engine: string;
  /** The report that this is a model of. */
  readonly url: string;
  /** The report's number, as in `#27643`. */
  readonly report: string;
  readonly kind: string;
  /** Whether the report gives the mechanism, only the symptom, or only a wrong flag. */
  readonly evidence: 'stated' | 'inferred' | 'constructed';
  readonly story: string;
  readonly example: Readonly<{ setup: string; query: string }>;
  /** Bugs of one family replace the same part of the optimizer, so only one can be on. */
  readonly family?: string;
}
