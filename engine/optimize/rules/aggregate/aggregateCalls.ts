/** What the rules on single aggregate calls share. */
import { isNullWhen, rejectsPadding } from '../../../facts/outcomes.ts';
import { resolveAggregate } from '../../../functions/index.ts';
import { emits } from '../../../plan/columns.ts';
import type { Aggregate, AggregateCall, PlanNode } from '../../../plan/node.ts';
import { code, type Phrase } from '../../../plan/phrase.ts';
import { printCall } from '../../../plan/printNode.ts';

export interface CallSite {
  readonly node: Aggregate;
  readonly call: AggregateCall;
}

export function callsAt(node: PlanNode): CallSite[] {
  return node.kind === 'aggregate' ? node.calls.map((call) => ({ node, call })) : [];
}

export function withCalls({ node, call }: CallSite, ...replacements: AggregateCall[]): Aggregate {
  return { ...node, calls: node.calls.flatMap((each) => (each === call ? replacements : [each])) };
}

/** COUNT(*) over the rows that the call sees. */
export function rowCountFor(call: AggregateCall): AggregateCall {
  const fn = resolveAggregate('count', []);
  if (!fn) throw new Error('The catalogue has no count(*).');
  return { ...call, fn, args: [], orderBy: [] };
}

/** Whether the call ignores a row in which an outer join has padded `side`. */
export function skipsPadding({ fn, args, filter }: AggregateCall, side: PlanNode): boolean {
  if (filter && rejectsPadding(filter, side)) return true;
  return !fn.keepsNulls && args.length > 0 && isNullWhen(args[0], (column) => emits(side, column));
}

export const callText = (call: AggregateCall): Phrase => code(printCall(call));
