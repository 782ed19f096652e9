/** The values that put a row in its place, and where NULLs go among them. */
import type { SortKey } from '../../plan/node.ts';
import type { Scope } from '../trace/stage.ts';
import type { Explainer } from './detail.ts';
import type { Line } from './model.ts';

export function keyLines(explainer: Explainer, keys: readonly SortKey[], scope: Scope): Line[] {
  return keys.map(({ expr, descending, nullsFirst }) => ({
    ...explainer.line(expr, scope),
    note: `${descending ? 'descending' : 'ascending'}, NULLs ${nullsFirst ? 'first' : 'last'}`,
  }));
}
