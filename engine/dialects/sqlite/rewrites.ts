/** SQLite's own forms, in those that the binder knows. */
import { callOf } from '../../sql/expressions/build.ts';
import type { Call, Expression } from '../../sql/syntax.ts';
import { operation, renamed, type CallRewrites } from '../rewriting.ts';

/** With several arguments, MAX and MIN are no aggregates. */
function extreme(call: Call): Call | undefined {
  return call.args.length < 2 ? undefined : renamed(call, `${call.name.text} of values`);
}

/** `'now'`, which is also what no time value means, is read from the query's clock. */
function withClock(call: Call, position = 0): Call {
  const { args, span } = call;
  const value = args.at(position);
  const isNow = !value || (value.kind === 'string' && value.value.toLowerCase() === 'now');
  const clock = callOf('clock text', [callOf('now', [], span)], value?.span ?? span);
  // The parser takes `date` with several arguments for one that cannot run.
  return {
    ...call,
    args: isNow ? args.toSpliced(position, 1, clock) : args,
    unrunnable: undefined,
  };
}

/** A NULL offset finds no row, so it gives the default. Below -1, what LAG finds rests on buffering. */
function shift(call: Call): Call | undefined {
  const offset = call.args.at(1);
  if (!offset) return undefined;
  const { span } = offset;
  if (offset.kind === 'number') {
    const isOpen = call.name.text === 'lag' && Number(offset.text) < -1;
    return isOpen ? { ...call, unrunnable: "SQLite's lag with this negative offset" } : undefined;
  }
  const beyondAnyRow: Expression = { kind: 'number', text: '2147483647', span };
  return { ...call, args: call.args.with(1, callOf('coalesce', [offset, beyondAnyRow], span)) };
}

/** A hint to the planner, which like any call has no affinity. */
const hint = ({ args, span }: Call): Expression | undefined =>
  args.length > 0 ? operation('+', [args[0]], span) : undefined;

const CALLS: CallRewrites = new Map<string, (call: Call) => Expression | undefined>([
  ['max', extreme],
  ['min', extreme],
  ['count', (call) => (call.args.length === 0 ? { ...call, star: true } : undefined)],
  ...['date', 'time', 'datetime', 'julianday', 'unixepoch'].map(
    (name) => [name, withClock] as const,
  ),
  ['strftime', (call) => withClock(call, 1)],
  ['current_date', (call) => withClock(renamed(call, 'date'))],
  ['current_time', (call) => withClock(renamed(call, 'time'))],
  ['current_timestamp', (call) => withClock(renamed(call, 'datetime'))],
  [
    'like',
    (call) =>
      call.args.length < 2
        ? undefined
        : { ...call, args: [call.args[1], call.args[0], ...call.args.slice(2)] },
  ],
  ['lag', shift],
  ['lead', shift],
  ['likely', hint],
  ['unlikely', hint],
  ['likelihood', hint],
]);

export function rewrite(syntax: Expression): Expression | undefined {
  return syntax.kind === 'call' ? CALLS.get(syntax.name.text)?.(syntax) : undefined;
}
