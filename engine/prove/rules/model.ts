/** What is known of a user's rule. All of it is plain data. */
import type { FoundTable } from '../../search/search.ts';
import type { Cell } from '../../types/type.ts';

/** Real tables and queries that are an instance of the rule, and that give different rows. */
export interface RuleExample {
  readonly setup: string;
  readonly left: string;
  readonly right: string;
  /** What stands in the place of each function, and of each value of two queries. */
  readonly meanings: readonly Readonly<{ placeholder: string; sql: string }>[];
  readonly tables: readonly FoundTable[];
  readonly results: readonly [from: FoundTable, to: FoundTable];
}

export type Soundness = Readonly<
  { provisos: readonly string[] } & ({ verdict: 'proved' } | { verdict: 'bounded'; rows: number })
>;

/** No counterexample was found, and no proof. */
export type Open = Readonly<{ verdict: 'unknown'; reason: string }>;

/** Conditions to add. Any fewer of them leave a counterexample. */
export interface Mend {
  readonly conditions: readonly string[];
  /** What can be said of the rule with them. */
  readonly outcome: Soundness | Open;
}

export type Unsoundness = Readonly<{
  verdict: 'unsound';
  example: RuleExample;
  /** The shortest first. */
  mends: readonly Mend[];
  /** False where there were too many sets to try them all. */
  hasAllMends: boolean;
}>;

/** A condition, and what goes wrong without it though all the others hold. */
export interface NeededCondition {
  readonly condition: string;
  readonly example: RuleExample;
}

export interface SpareCondition {
  readonly condition: string;
  /** What can be said of the rule without it. */
  readonly outcome: Soundness;
}

export interface TruthRow {
  readonly values: readonly Cell[];
  readonly from: Cell;
  readonly to: Cell;
  readonly agrees: boolean;
}

/** A row for each choice of values that the conditions allow. */
export interface TruthTable {
  readonly names: readonly string[];
  readonly isBoolean: boolean;
  readonly rows: readonly TruthRow[];
}

export type RuleReport = (Soundness | Open | Unsoundness) &
  Readonly<{
    /** Among the rule's own conditions, and those of its mends. */
    needed: readonly NeededCondition[];
    /** Each can go, as long as the others stay. */
    spare: readonly SpareCondition[];
    truthTable?: TruthTable;
    /** The solver was not at hand, and might have said more. */
    wantsSolver: boolean;
  }>;
