/** What the grader says of an attempt, as plain data. */
import type { FoundTable } from '../../search/search.ts';

/** How sure a pass is. */
export type Assurance = Readonly<
  /** The attempt was checked in full, as a prediction can be. */
  | { kind: 'exact' }
  | { kind: 'searched'; databases?: number }
  | { kind: 'bounded'; rows: number; provisos: readonly string[] }
  | { kind: 'proved'; provisos: readonly string[] }
>;

export interface ShownResult extends FoundTable {
  /** How many more rows it has. */
  readonly omitted: number;
  /** Why it has no rows to show. */
  readonly failure?: string;
}

/** Data that shows an attempt to be wrong. */
export interface Breakage {
  readonly kind: 'broken';
  readonly message: string;
  readonly tables: readonly FoundTable[];
  /** Fills the empty tables. */
  readonly inserts: string;
  /** The exercise's setup, made to hold just those rows. */
  readonly setup: string;
  readonly results: readonly ShownResult[];
}

export type Grade =
  | Breakage
  | Readonly<{ kind: 'passed'; assurance: Assurance }>
  /** Wrong, for a reason that needs no data. */
  | Readonly<{ kind: 'refused'; message: string }>
  /** Neither right nor wrong: the exercise has a fault, or we cannot run the attempt. */
  | Readonly<{ kind: 'unmarked'; message: string }>;

/** What a lecturer is told of an exercise. With a fault, it cannot be set. */
export type Review = Readonly<{ fault?: string; remark?: string }>;

/** What a student is told of a homework's query, from the visible data alone. */
export type Preview = Readonly<{ verdict: 'matches' | 'differs' | 'unknown'; message: string }>;

export const EXACTLY_RIGHT: Grade = { kind: 'passed', assurance: { kind: 'exact' } };

export function refused(message: string): Grade {
  return { kind: 'refused', message };
}
