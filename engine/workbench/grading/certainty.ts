/** What the solver adds to a search that found nothing: a proof, a bound, or the data after all. */
import type { Contest } from '../../judge/judge.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Proof, Proviso } from '../../prove/proof.ts';
import { prove } from '../../prove/prove.ts';
import type { Z3 } from '../../prove/z3.ts';
import type { Finding } from '../../search/search.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Assurance } from './model.ts';

/** A class has hundreds of answers, and most proofs come quickly or not at all. */
const BRIEFLY = { rows: 2, effort: 1 / 25 };

/** The grader has rules of its own for these. */
const SETTLED_PROVISOS: readonly Proviso['kind'][] = ['types', 'order'];

const NO_NUMBER = /^(?:nan|-?infinity)$/i;

export function briefProof(z3: Z3, setup: Setup, contest: Contest): Proof {
  return prove(z3, setup, contest, BRIEFLY);
}

/** A proof says nothing of ties, or of a query that fails or never ends. The search does. */
export function leavesNothingToFind(proof: Proof | undefined, { right }: Contest): boolean {
  return (
    proof?.verdict === 'proved' &&
    proof.provisos.every(({ kind }) => SETTLED_PROVISOS.includes(kind)) &&
    right.orderedBy.length === 0 &&
    nodesOf(right.root).every(({ kind }) => kind !== 'recursive')
  );
}

/** The search spares students NaN and infinity, and so must the solver. */
export function fairFindOf(proof: Proof | undefined): Finding | undefined {
  if (proof?.verdict !== 'different') return undefined;
  const cells = proof.finding.tables.flatMap(({ rows }) => rows.flat());
  return cells.some((cell) => NO_NUMBER.test(cell ?? '')) ? undefined : proof.finding;
}

export function assuranceOf(proof: Proof | undefined, databases: number): Assurance {
  if (proof?.verdict !== 'proved' && proof?.verdict !== 'bounded') {
    return { kind: 'searched', databases };
  }
  const provisos = proof.provisos
    .filter(({ kind }) => !SETTLED_PROVISOS.includes(kind))
    .map(({ message }) => message);
  return proof.verdict === 'proved'
    ? { kind: 'proved', provisos }
    : { kind: 'bounded', rows: proof.rows, provisos };
}
