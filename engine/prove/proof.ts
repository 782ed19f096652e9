/** What the prover answers. All of it is plain data. */
import type { Span } from '../base/error.ts';
import type { ContestSide } from '../judge/judge.ts';
import type { Finding } from '../search/search.ts';
import type { Cell } from '../types/type.ts';

export interface Place {
  readonly side: ContestSide;
  readonly span: Span;
}

/** A constraint of the schema that a claim of equality needs. */
export interface Assumption {
  readonly kind: 'not null' | 'key' | 'foreign key' | 'check';
  readonly table: string;
  /** Completes "Equal, given that ...". */
  readonly text: string;
  /** Data that breaks this constraint alone, and on which the two differ. */
  readonly without?: Finding;
}

/** Something that a claim of equality does not cover. */
export interface Proviso {
  readonly kind: 'failures' | 'ties' | 'order' | 'types' | 'functions' | 'reading' | 'vacuous';
  readonly message: string;
  readonly place?: Place;
}

interface Reach {
  readonly provisos: readonly Proviso[];
  /** Absent unless they were asked for. */
  readonly assumptions?: readonly Assumption[];
}

/** What a function that we cannot run would have to give. */
export interface SupposedCall {
  readonly name: string;
  readonly args: readonly Cell[];
  readonly result: Cell;
}

/** Data on which the two would differ if the calls gave these results. It could not be run. */
export interface Suspicion {
  readonly inserts: string;
  readonly calls: readonly SupposedCall[];
}

export type Proof =
  | (Reach & Readonly<{ verdict: 'proved' }>)
  | (Reach &
      Readonly<{
        verdict: 'bounded';
        rows: number;
        /** Why it ends below the bound that was asked for. */
        stoppedBy?: string;
      }>)
  | Readonly<{
      verdict: 'different';
      finding: Finding;
      /** The values that the parameters had in the run, where the solver chose them. */
      parameters?: Readonly<Record<string, Cell>>;
    }>
  | Readonly<{ verdict: 'unknown'; reason: string; place?: Place; suspicion?: Suspicion }>;

/** A proof that says that the two are equal. */
export type Claim = Extract<Proof, { verdict: 'proved' | 'bounded' }>;

export interface ProofProgress {
  /** The two are known to be equal up to this many rows a table. */
  readonly rows: number;
  readonly trying: number | 'all sizes' | 'assumptions';
  /** The verdict, while its assumptions are still being sought. */
  readonly proof?: Proof;
}

export interface ProofOptions {
  /** The bound to reach, in rows a table. The default is 3. */
  readonly rows?: number;
  /** The share of its usual steps that the solver may take. */
  readonly effort?: number;
  /** Also finds the constraints that a claim needs, which takes a few proofs more. */
  readonly namesAssumptions?: boolean;
  readonly onProgress?: (progress: ProofProgress) => void;
}
