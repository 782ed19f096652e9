/** What a column holds when it is given no value: its DEFAULT, its counter's next value, or NULL. */
import { SqlError } from '../base/error.ts';
import type { Column, Counter } from '../catalog/definition.ts';
import type { CounterSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { BIGINT, UNKNOWN_TYPE } from '../types/index.ts';
import { valueOf, type TypedValue } from './constants.ts';
import type { Session } from './session.ts';

const NULL: TypedValue = { type: UNKNOWN_TYPE, value: null };

/** Every function that we run gives the same value each time, so a DEFAULT is worked out once. */
const knownDefaults = new WeakMap<Expression, TypedValue>();

export function createCounter({ kind, start, step }: CounterSyntax): Counter {
  return { next: start, start, step, followsRows: kind === 'auto increment' };
}

export function findSequence(session: Session, name: string): Counter {
  const { sequences } = session.catalog;
  const counter = sequences.get(name) ?? sequences.get(name.toLowerCase());
  if (!counter) throw new SqlError('bind', `Sequence "${name}" does not exist.`);
  return counter;
}

/** The name in `nextval('public.t_id_seq'::regclass)`. */
function sequenceNamed(expression: Expression): string | undefined {
  if (expression.kind !== 'call' || expression.name.text !== 'nextval') return undefined;
  const argument = expression.args.at(0);
  const name = argument?.kind === 'cast' ? argument.operand : argument;
  return name?.kind === 'string' ? name.value.split('.').at(-1)?.replaceAll('"', '') : undefined;
}

export function nextValue(counter: Counter): TypedValue {
  const value = counter.next;
  if (!Number.isSafeInteger(value)) {
    throw new SqlError('unsupported', 'A counter this large is not supported.');
  }
  counter.next += counter.step;
  return { type: BIGINT, value };
}

/** As `valueOf`, and also takes `nextval(...)`. */
export function cellValue(session: Session, expression: Expression): TypedValue {
  const sequence = sequenceNamed(expression);
  return sequence === undefined
    ? valueOf(session, expression)
    : nextValue(findSequence(session, sequence));
}

export function defaultOf(session: Session, column: Column): TypedValue {
  if (column.counter) return nextValue(column.counter);
  const expression = column.default;
  if (!expression) return NULL;
  const value = knownDefaults.get(expression) ?? cellValue(session, expression);
  if (sequenceNamed(expression) === undefined) knownDefaults.set(expression, value);
  return value;
}
