/** From the text of a schema and two queries to a proof. */
import { SqlError } from '../base/error.ts';
import { LARGEST_BOUND } from '../base/limits.ts';
import type { DialectOption } from '../dialects/names.ts';
import { loadZ3 } from '../prove/loadZ3.ts';
import type { Assumption, Place, Proof, Proviso, Suspicion } from '../prove/proof.ts';
import { prove, USUAL_BOUND } from '../prove/prove.ts';
import type { Caveat } from '../search/caveats.ts';
import { Search } from '../search/search.ts';
import { runSetup, type Setup } from '../statements/setup.ts';
import type { Cell } from '../types/type.ts';
import { planOf, statementsFor } from './counterexample.ts';
import { clockFor, withinStack } from './prepare.ts';
import type { Options } from './report.ts';

/** Counted rather than timed, so that every machine gives one answer. */
const FIRST_DATABASES = 300;
const MOST_DATABASES = 3000;

export interface EquivalenceOptions extends DialectOption, Pick<Options, 'parameters' | 'now'> {
  /** The bound to reach, in rows a table. The default is 3. */
  rows?: number;
  /** False leaves it to the solver alone. */
  search?: boolean;
  /** Also names the constraints that a claim of equality needs, which takes longer. */
  assumptions?: boolean;
}

interface Claim {
  provisos: readonly Proviso[];
  /** `inserts` part the queries in the schema without that one constraint. */
  assumptions?: (Omit<Assumption, 'without'> & { inserts?: string })[];
}

export type Equivalence =
  | (Claim & { verdict: 'proved' })
  | (Claim & { verdict: 'bounded'; rows: number; stoppedBy?: string })
  | {
      verdict: 'different';
      inserts: string;
      caveats?: readonly Caveat[];
      parameters?: Readonly<Record<string, Cell>>;
    }
  | { verdict: 'unknown'; reason: string; place?: Place; suspicion?: Suspicion };

function reported(setup: Setup, proof: Proof): Equivalence {
  if (proof.verdict === 'unknown') {
    const { verdict, reason, place, suspicion } = proof;
    return { verdict, reason, ...(place && { place }), ...(suspicion && { suspicion }) };
  }
  if (proof.verdict === 'different') {
    const { finding, ...rest } = proof;
    const { caveats } = finding;
    return {
      ...rest,
      inserts: statementsFor(setup, finding),
      ...(caveats.length > 0 && { caveats }),
    };
  }
  const { assumptions, ...claim } = proof;
  const named = assumptions?.map(({ without, ...assumption }) => ({
    ...assumption,
    ...(without && { inserts: statementsFor(setup, without) }),
  }));
  return { ...claim, ...(named && { assumptions: named }) };
}

/** Says how far two queries are equal, or on what data they differ. Rejects with SqlError. */
export async function proveEquivalent(
  schema: string,
  left: string,
  right: string,
  options: EquivalenceOptions = {},
): Promise<Equivalence> {
  const { rows = USUAL_BOUND, search = true, assumptions, parameters, now, dialect } = options;
  if (!Number.isInteger(rows) || rows < 1 || rows > LARGEST_BOUND) {
    throw new SqlError('limit', `The bound must be a whole number from 1 to ${LARGEST_BOUND}.`);
  }
  const setup = withinStack(() => runSetup(schema, { now, dialect }));
  const inputs = { clock: clockFor(setup, now), parameters };
  const contest = withinStack(() => ({
    left: planOf(setup, left, inputs),
    right: planOf(setup, right, inputs),
  }));
  const z3 = await loadZ3();
  return withinStack(() => {
    const searcher = search ? new Search(setup, contest, { databases: MOST_DATABASES }) : undefined;
    const found = (most: number): Proof | undefined => {
      const finding = searcher?.run(
        ({ phase, tried }) => phase === 'searching' && tried >= most,
      ).counterexample;
      return finding && { verdict: 'different', finding };
    };
    const proof =
      found(FIRST_DATABASES) ?? prove(z3, setup, contest, { rows, namesAssumptions: assumptions });
    // The search reaches larger tables than a bound does, and runs what has no formula.
    const isOpen = proof.verdict === 'bounded' || proof.verdict === 'unknown';
    return reported(setup, (isOpen ? found(Infinity) : undefined) ?? proof);
  });
}
