/** Queries that move sequences, as scripts have them after rows with ids of their own. */
import { SqlError } from '../base/error.ts';
import type { Counter } from '../catalog/definition.ts';
import { castOf } from '../sql/expressions/build.ts';
import type { Call, Expression, Query } from '../sql/syntax.ts';
import { findSequence, nextValue, sequenceIn } from './defaults.ts';
import { bind } from './evaluate.ts';
import type { Session } from './session.ts';

export function restart(counter: Counter, next: number): void {
  counter.next = next;
  counter.isUnknown = false;
}

function isPlainCall(expression: Expression): expression is Call {
  if (expression.kind !== 'call' || sequenceIn(expression.args.at(0)) === undefined) return false;
  return expression.name.text === (expression.args.length === 1 ? 'nextval' : 'setval');
}

/** The query is run with the call's other arguments in its place, and each row makes the call. */
function runCall(session: Session, counter: Counter, { args, span }: Call, query: Query): void {
  if (query.body.kind !== 'select') return;
  const items = args.slice(1).map((arg, i) => ({
    expression: castOf(arg, i === 0 ? 'bigint' : 'boolean', span),
    span,
  }));
  const rows = bind(session, { ...query, body: { ...query.body, items } }, 'stored').run();
  for (const [value, isUsed = true] of rows) {
    if (args.length === 1) nextValue(counter);
    else if (value !== null && isUsed !== null) {
      restart(counter, Number(value) + (isUsed ? counter.step : 0));
    }
  }
}

export function runSequenceCalls(session: Session, query: Query | undefined): void {
  const calls =
    query?.body.kind === 'select' ? query.body.items.map((item) => item.expression) : [];
  if (!query || calls.length === 0 || !calls.every(isPlainCall)) {
    for (const counter of session.catalog.sequences.values()) counter.isUnknown = true;
    throw new SqlError('unsupported', 'setval or nextval in this form is not supported.');
  }
  for (const call of calls) {
    const counter = findSequence(session, sequenceIn(call.args[0]) ?? '');
    try {
      runCall(session, counter, call, query);
    } catch (error) {
      counter.isUnknown = true;
      throw error;
    }
  }
}
