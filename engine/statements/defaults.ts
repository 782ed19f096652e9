/** What a column holds when it is given no value: its DEFAULT, its counter's next value, or NULL. */
import { SqlError } from '../base/error.ts';
import type { StoredColumn, Counter } from '../catalog/definition.ts';
import { wordSet } from '../sql/keywords.ts';
import type { CounterSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { BIGINT, UNKNOWN_TYPE } from '../types/index.ts';
import { valueOf, type TypedValue } from './constants.ts';
import type { Session } from './session.ts';

const NULL: TypedValue = { type: UNKNOWN_TYPE, value: null };

const UUID_FUNCTIONS = wordSet(
  'gen_random_uuid uuid_generate_v1 uuid_generate_v1mc uuid_generate_v4 uuidv4 uuidv7 uuid newid',
);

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

function isNewUuid(expression: Expression): boolean {
  if (expression.kind === 'cast') return isNewUuid(expression.operand);
  return expression.kind === 'call' && UUID_FUNCTIONS.has(expression.name.text);
}

/** The value of `nextval(...)` or `gen_random_uuid()`, which is another each time. */
function freshValue(session: Session, expression: Expression): TypedValue | undefined {
  const sequence = sequenceNamed(expression);
  if (sequence !== undefined) return nextValue(findSequence(session, sequence));
  if (!isNewUuid(expression)) return undefined;
  session.note(expression.span, 'repeatable-uuids');
  const serial = (++session.uuidsGiven).toString(16).padStart(12, '0');
  return { type: UNKNOWN_TYPE, value: `5eed0000-0000-4000-8000-${serial}` };
}

export function cellValue(session: Session, expression: Expression): TypedValue {
  return freshValue(session, expression) ?? valueOf(session, expression);
}

export function defaultOf(session: Session, column: StoredColumn): TypedValue {
  if (column.counter) return nextValue(column.counter);
  if (column.generated) return NULL;
  if (column.obstacle) throw new SqlError('unsupported', column.obstacle);
  const expression = column.default ?? column.domain?.default;
  if (!expression) return NULL;
  const known = session.knownDefaults.get(expression) ?? freshValue(session, expression);
  if (known) return known;
  const value = valueOf(session, expression);
  session.knownDefaults.set(expression, value);
  return value;
}
