import { commonType, findCast } from '../types/casts.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  REAL,
  TEXT,
  TIMESTAMP,
  TIMESTAMPTZ,
  UNKNOWN_TYPE,
} from '../types/index.ts';
import { checkTextLength } from '../types/text.ts';
import { IDENTITY, type SqlType, type Value } from '../types/type.ts';
import { orText, type OverloadMaker } from './define.ts';
import type { ScalarFunction } from './signature.ts';
import { joinTexts } from './strings.ts';

function presentTexts(values: readonly Value[], types: readonly SqlType[]): string[] {
  return values.flatMap((value, index) => (value === null ? [] : types[index].format(value)));
}

/** A function of one or more arguments, each of any type. */
function variadic(
  name: string,
  shape: Pick<ScalarFunction, 'returns' | 'nulls'>,
  run: (values: Value[], types: readonly SqlType[]) => Value,
): OverloadMaker {
  return (argTypes) => {
    if (argTypes.length === 0) return undefined;
    const params = argTypes.map(orText);
    return { name, params, ...shape, canFail: false, run: (...values) => run(values, params) };
  };
}

const concat = variadic('concat', { returns: TEXT, nulls: 'never' }, (values, types) =>
  joinTexts(presentTexts(values, types)),
);

const separated = variadic('concat_ws', { returns: TEXT, nulls: 'first' }, (values, types) => {
  if (values[0] === null) return null;
  const [separator, ...parts] = presentTexts(values, types);
  return joinTexts(parts, separator);
});

const concatWithSeparator: OverloadMaker = (argTypes) =>
  argTypes.length > 1 && argTypes[0].category === 'text'
    ? separated(argTypes.with(0, TEXT))
    : undefined;

function counting(name: string, nulls: boolean): OverloadMaker {
  return variadic(
    name,
    { returns: INTEGER, nulls: 'never' },
    (values) => values.filter((value) => (value === null) === nulls).length,
  );
}

/** One side must be text, and the other is cast to it. */
const concatOperator: OverloadMaker = (argTypes) => {
  const params = argTypes.map(orText);
  // Beside a bare string or NULL, these are joined in their own way.
  const joinsItself = ({ name, element }: SqlType): boolean =>
    element !== undefined || (['bytea', 'jsonb'].includes(name) && argTypes.includes(UNKNOWN_TYPE));
  if (params.some(joinsItself)) return undefined;
  const [left, right] = params.map((type) => findCast(type, TEXT, 'explicit')?.run);
  const hasText = params.some(({ category }) => category === 'text');
  if (params.length !== 2 || !hasText || !left || !right) return undefined;
  const run = (a: Value, b: Value): string => {
    const [start, end] = [left(a) as string, right(b) as string];
    checkTextLength(start.length + end.length);
    return start + end;
  };
  return { name: '||', params, returns: TEXT, nulls: 'strict', canFail: false, run };
};

function extreme(name: string, direction: 1 | -1): OverloadMaker {
  return (argTypes) => {
    const type = commonType(argTypes);
    if (type === undefined || argTypes.length === 0) return undefined;
    const compare = type.compare;
    const better = (best: Value, value: Value): Value =>
      value !== null && (best === null || direction * compare(value, best) > 0) ? value : best;
    return {
      name,
      params: argTypes.map(() => type),
      returns: type,
      nulls: 'all',
      canFail: false,
      run: (...values) => values.reduce(better, null),
    };
  };
}

/** PostgreSQL compares these as they are, so NULLIF does not widen its first argument. */
const NARROWER = new Map<SqlType, readonly SqlType[]>([
  [BIGINT, [INTEGER]],
  [DOUBLE, [REAL]],
  [TIMESTAMP, [DATE]],
  [TIMESTAMPTZ, [DATE, TIMESTAMP]],
]);

/** `compared` is the type in which both arguments are compared, as `=` would choose it. */
export function nullIf(first: SqlType, compared: SqlType): ScalarFunction {
  const returns = NARROWER.get(compared)?.includes(first) ? first : compared;
  const { run: widen, canFail } = findCast(returns, compared, 'implicit') ?? IDENTITY;
  const run = (a: Value, b: Value): Value =>
    a !== null && b !== null && compared.compare(widen(a), b) === 0 ? null : a;
  const params = [returns, compared];
  return { name: 'nullif', params, returns, nulls: 'first-or-null', canFail, run };
}

/** A cast that is written as a call, such as `float8(x)`. */
function castCall(name: string, returns: SqlType): [string, OverloadMaker] {
  const make: OverloadMaker = (params) => {
    const cast = params.length === 1 && findCast(params[0], returns, 'explicit');
    return cast
      ? { name, params: params.map(orText), returns, nulls: 'strict', ...cast }
      : undefined;
  };
  return [name, make];
}

export const ANY_TYPE: ReadonlyMap<string, OverloadMaker> = new Map([
  ['||', concatOperator],
  ['concat', concat],
  ['concat_ws', concatWithSeparator],
  ['greatest', extreme('greatest', 1)],
  ['least', extreme('least', -1)],
  ['num_nulls', counting('num_nulls', true)],
  ['num_nonnulls', counting('num_nonnulls', false)],
  castCall('bool', BOOLEAN),
  castCall('int4', INTEGER),
  castCall('int8', BIGINT),
  castCall('float8', DOUBLE),
  castCall('text', TEXT),
  castCall('date', DATE),
]);
