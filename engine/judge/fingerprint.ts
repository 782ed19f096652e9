/** Sums up results, leaving out whatever two right engines could disagree on. */
import type { SqlError } from '../base/error.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import type { Plan } from '../plan/node.ts';
import { formatValue } from '../types/format.ts';
import type { Answer } from './answer.ts';
import { ROUNDING, tieBounds } from './diff.ts';
import type { Trial } from './trial.ts';
import { compileDoubts } from './unspecifiedOrder.ts';

interface RowsDigest {
  readonly rows: number;
  readonly hash: number;
  /** No hash forgives rounding, so finite doubles are counted and added up instead. */
  readonly doubles?: readonly [count: number, sum: number];
}

/** `open` agrees with anything: the run was stopped, or its rows rest on an unspecified order. */
export type Digest = RowsDigest | 'error' | 'open';

/** The results as written and as optimized, or those of two compared queries. */
export type Fingerprint = readonly [Digest, Digest, searchEdition?: number];

/** FNV-1a, with a last stir so that sums of hashes do not cancel out. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

function digestRows(answer: Answer): RowsDigest {
  const { rows, types, orderTypes } = answer;
  // Of equal values such as 1.0 and 1.00, a GROUP BY may keep either.
  const keys = types.map((type) => type.hashKey);
  const bounds = orderTypes.length > 0 ? tieBounds(answer) : [0, rows.length];
  let [hash, count, sum] = [0, 0, 0];
  for (let tie = 1; tie < bounds.length; tie++) {
    for (const row of rows.slice(bounds[tie - 1], bounds[tie])) {
      const cells = types.map((type, i) => {
        const value = row[i];
        if (value === null) return null;
        if (!type.floatDigits || !Number.isFinite(value)) {
          return keys[i] ? `${keys[i](value) as string}` : formatValue(value, type);
        }
        count++;
        // asinh turns a relative error, or near zero an absolute one, into an absolute one.
        sum += Math.asinh(value as number);
        return '~';
      });
      hash = (hash + hashOf(JSON.stringify([tie, cells]))) >>> 0;
    }
  }
  return { rows: rows.length, hash, ...(count > 0 && { doubles: [count, sum] }) };
}

export function digestOfError({ kind }: Pick<SqlError, 'kind'>): Digest {
  return kind === 'limit' ? 'open' : 'error';
}

export function digestOf(plan: Plan, answer: Answer, data: Data, budget: Budget): Digest {
  if (answer.status === 'stopped') return 'open';
  if (compileDoubts(plan)(data, budget).length > 0) return 'open';
  return answer.error ? digestOfError(answer.error) : digestRows(answer);
}

export function digestsOfTrial(trial: Trial): [Digest, Digest] {
  const { written, final, original, optimized, data, budget, verdict } = trial;
  const first = digestOf(written, original, data, budget);
  if (verdict === 'same') return [first, first];
  if (verdict === 'inconclusive' || first === 'open') return [first, 'open'];
  return [first, digestOf(final, optimized, data, budget)];
}

export function digestsDiffer(a: Digest, b: Digest): boolean {
  if (a === 'open' || b === 'open') return false;
  if (a === 'error' || b === 'error') return a !== b;
  const [count, sum] = a.doubles ?? [0, 0];
  const gap = Math.abs(sum - (b.doubles?.[1] ?? 0));
  const allowed = 2 * ROUNDING * (count + Math.abs(sum));
  return a.rows !== b.rows || a.hash !== b.hash || gap > allowed;
}
