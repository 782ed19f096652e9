/** Starts Z3 from its package. The page fetches it by itself, to show the progress. */
import { lazily } from '../plan/memo.ts';
import { z3Of, type Z3 } from './z3.ts';

export async function startZ3(): Promise<Z3> {
  const { default: initZ3 } = await import('z3-solver/build/z3-built.js');
  return z3Of(await initZ3());
}

export const loadZ3 = lazily(startZ3);
