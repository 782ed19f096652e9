/** What the solver adds to a search that found nothing: a proof, a bound, or the data after all. */
import type { Contest } from '../../judge/judge.ts';
import type { Proviso } from '../../prove/proof.ts';
import { prove } from '../../prove/prove.ts';
import type { Z3 } from '../../prove/z3.ts';
import type { Finding } from '../../search/search.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Assurance } from './model.ts';

/** A class has hundreds of answers. Most proofs come quickly or not at all. */
const BRIEF_PROOF = { rows: 2, effort: 1 / 20 };

/** The grader has rules of its own for the others: types and order. */
const TOLD_PROVISOS: readonly Proviso['kind'][] = ['failures', 'ties', 'functions', 'vacuous'];

const NO_NUMBER = /^(?:nan|-?infinity)$/i;

/** The search spares students these values, and so must the solver. */
function restsOnNoNumber({ tables }: Finding): boolean {
  return tables.some(({ rows }) => rows.flat().some((cell) => NO_NUMBER.test(cell ?? '')));
}

export function certaintyOf(
  z3: Z3,
  setup: Setup,
  contest: Contest,
  databases: number,
): Assurance | Finding {
  const proof = prove(z3, setup, contest, BRIEF_PROOF);
  const searched = { kind: 'searched', databases } as const;
  if (proof.verdict === 'unknown') return searched;
  if (proof.verdict === 'different')
    return restsOnNoNumber(proof.finding) ? searched : proof.finding;
  const provisos = proof.provisos
    .filter(({ kind }) => TOLD_PROVISOS.includes(kind))
    .map(({ message }) => message);
  return proof.verdict === 'proved'
    ? { kind: 'proved', provisos }
    : { kind: 'bounded', rows: proof.rows, provisos };
}
