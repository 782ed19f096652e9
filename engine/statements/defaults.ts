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
  return {
    next: start,
    start,
    step,
    followsRows: kind !== 'sequence',
    ...(kind === 'row id' && { reusesValues: true }),
  };
}

export function findSequence(session: Session, name: string): Counter {
  const { sequences } = session.catalog;
  const counter = sequences.get(name) ?? sequences.get(name.toLowerCase());
  if (!counter) throw new SqlError('bind', `Sequence "${name}" does not exist.`);
  return counter;
}

/** The name in `'public.t_id_seq'::regclass` or `pg_get_serial_sequence('t', 'id')`. */
export function sequenceIn(argument: Expression | undefined): string | undefined {
  if (argument?.kind === 'cast') return sequenceIn(argument.operand);
  if (argument?.kind === 'string') return argument.value.split('.').at(-1)?.replaceAll('"', '');
  if (argument?.kind !== 'call' || argument.name.text !== 'pg_get_serial_sequence') {
    return undefined;
  }
  const [table, column] = argument.args.map(sequenceIn);
  return table && column && `${table}_${column}_seq`;
}

function sequenceNamed(expression: Expression): string | undefined {
  const isNext = expression.kind === 'call' && expression.name.text === 'nextval';
  return isNext ? sequenceIn(expression.args.at(0)) : undefined;
}

export function nextValue(counter: Counter): TypedValue {
  const value = counter.next;
  if (counter.isUnknown) {
    throw new SqlError('unsupported', 'A statement that was skipped may have moved its sequence.');
  }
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
