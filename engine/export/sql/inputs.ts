/** Parameters and the clock as literals, since another engine has neither of ours. */
import { unlessFailing } from '../../base/error.ts';
import { parameterValues } from '../../base/parameters.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema } from '../../catalog/schema.ts';
import type { Options } from '../../database/report.ts';
import { Clock, CLOCK_READINGS } from '../../functions/clock.ts';
import { parametersOf } from '../../plan/opaqueParts.ts';
import type { Call, Query } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import { ArrayValue } from '../../types/array.ts';
import { TEXT, TIMESTAMP, TIMESTAMPTZ } from '../../types/index.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { Dialect, Edit } from './dialect.ts';
import { storageFor } from './storage.ts';

export type GivenInputs = Pick<Options, 'parameters' | 'now'>;

function literalOf(value: Value, type: SqlType, dialect: Dialect): string {
  if (value === null) return 'NULL';
  const text = storageFor(type, [value], dialect).literal(value);
  // After a minus, another would start a comment.
  return text.startsWith('-') ? `(${text})` : text;
}

/** For `IN (...)`, where an empty list cannot be written. */
function listOf({ items }: ArrayValue, element: SqlType, dialect: Dialect): string {
  if (items.length > 0) return items.map((item) => literalOf(item, element, dialect)).join(', ');
  return `SELECT ${literalOf(element.parse(element.sample(0)), element, dialect)} WHERE 1 = 0`;
}

function parameterSql(given: string, type: SqlType, isList: boolean, dialect: Dialect): string {
  const value = unlessFailing(() => type.parse(given));
  // What we cannot read goes as text, for that engine to judge.
  if (value === undefined) return literalOf(given, TEXT, dialect);
  return isList && value instanceof ArrayValue && type.element
    ? listOf(value, type.element, dialect)
    : literalOf(value, type, dialect);
}

function clockSql({ name, args }: Call, clock: Clock, dialect: Dialect): string | undefined {
  const reading = args.length === 0 ? CLOCK_READINGS.get(name.text) : undefined;
  if (!reading) return undefined;
  const hasZones = dialect !== 'mysql' && dialect !== 'sqlite';
  const type = reading.returns === TIMESTAMPTZ && !hasZones ? TIMESTAMP : reading.returns;
  const text = literalOf(reading.of(clock.read()), type, dialect);
  if (dialect === 'sqlite' || !text.startsWith("'")) return text;
  return `CAST(${text} AS ${type === TIMESTAMPTZ ? 'TIMESTAMP WITH TIME ZONE' : type.name.toUpperCase()})`;
}

/** A parameter without a value stays as it is, and so does a clock that was never fixed. */
export function inputsAsLiterals(
  query: Query,
  schema: Schema | undefined,
  { parameters, now }: GivenInputs,
  dialect: Dialect,
): Edit[] {
  const values = parameterValues(parameters);
  const clock = now === undefined ? schema?.clock : new Clock(now);
  const plan =
    values.size > 0 && schema
      ? unlessFailing(() => bindQuery(query, schema, { notes: [], clock }))
      : undefined;
  const uses = plan ? parametersOf(plan.root) : [];
  return syntaxParts(query).flatMap((part) => {
    if (part.kind === 'call') {
      const text = clock && clockSql(part, clock, dialect);
      return text ? [{ ...part.span, text, about: 'the clock’s time written in' }] : [];
    }
    const given = part.kind === 'parameter' ? values.get(part.name) : undefined;
    if (part.kind !== 'parameter' || given === undefined) return [];
    const type = uses.find(({ span }) => span?.start === part.span.start)?.type ?? TEXT;
    const text = given === null ? 'NULL' : parameterSql(given, type, part.isList ?? false, dialect);
    return [{ ...part.span, text, about: 'the parameters’ values written in' }];
  });
}
