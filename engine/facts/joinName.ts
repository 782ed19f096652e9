/** How a reason tells one join of a query from the others. */
import { conjunctsOf } from '../plan/build.ts';
import { memoized } from '../plan/memo.ts';
import type { Join } from '../plan/node.ts';
import { code, say, type Phrase } from '../plan/phrase.ts';
import { nodesOf } from '../plan/traverse.ts';

/** "the left join on c.id = o.customer_id", or with no condition, "the left join to o". */
export const joinName = memoized(({ type, on, right }: Join): Phrase => {
  if (type === 'single') return say`the join for a scalar subquery`;
  const first = conjunctsOf(on).at(0);
  if (first) return say`the ${type} join on ${first}`;
  const scan = nodesOf(right).find((node) => node.kind === 'scan');
  return scan ? say`the ${type} join to ${code(scan.alias)}` : say`the ${type} join`;
});
