/** Functions that give rows: generate_series, its cousins, unnest, and those that we cannot run. */
import { didYouMean } from '../base/nearName.ts';
import { CLOCK_READINGS } from '../functions/clock.ts';
import { isFunctionName } from '../functions/index.ts';
import { doubtful, lacking, opaqueTable } from '../functions/opaque.ts';
import { findUnmodelled } from '../functions/unmodelled.ts';
import { ROW_NUMBER } from '../functions/windows.ts';
import { call as applyOperator, coerce, compare, ifElse, literal } from '../plan/build.ts';
import { isUntyped, type Column, type Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import {
  USUAL_FRAME,
  type PlanNode,
  type Series,
  type TableCall,
  type Values,
} from '../plan/node.ts';
import type { Call } from '../sql/syntax.ts';
import { arrayOf, ArrayValue } from '../types/array.ts';
import { commonType } from '../types/casts.ts';
import {
  BIGINT,
  INTEGER,
  INTERVAL,
  NUMERIC,
  OPAQUE,
  TEXT,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import type { SqlType, Value } from '../types/type.ts';
import { writtenItems } from './arrays.ts';
import { CONDITIONALS } from './conditionals.ts';
import { bind, bindError, expectArguments, type Env } from './context.ts';
import { bindOpaqueArguments, unboundParts } from './opaqueCalls.ts';
import { routineOf } from './routineCalls.ts';
import { expectType, settled, unified } from './types.ts';

/** The names and the table of the columns that a call gives. */
interface Labelling {
  readonly table?: string;
  readonly names: readonly string[];
}

function seriesNode(bounds: readonly Expr[], call: Call, labelling: Labelling, env: Env): Series {
  const { ids } = env.binder;
  const [start, stop, step = coerce(literal(1, INTEGER), start.type)] = bounds;
  const column = ids.column(labelling.names[0] ?? call.name.text, start.type, labelling.table);
  return { kind: 'series', id: ids.node(), span: call.span, column, start, stop, step };
}

function bindSeries(call: Call, labelling: Labelling, env: Env): Series | TableCall {
  expectArguments(call, 2, 3);
  const args = call.args.map((arg) => bind(arg, env));
  if (args.some(({ type }) => type.isOpaque)) return bindOpaqueTable(call, labelling, env);
  if (args.some(({ type }) => type.category === 'moment')) {
    expectArguments(call, 3, 3);
    // Dates alone become timestamptz, which is the type that PostgreSQL prefers.
    const common = commonType(args.slice(0, 2).map(({ type }) => type));
    const type = common === TIMESTAMP ? TIMESTAMP : TIMESTAMPTZ;
    const ends = args.slice(0, 2).map((arg) => expectType(arg, type, 'An end of the series'));
    return seriesNode([...ends, expectType(args[2], INTERVAL, 'The step')], call, labelling, env);
  }
  const typed = args.every(isUntyped) ? args.map((arg) => coerce(arg, BIGINT)) : args;
  const bounds = unified(typed, 'generate_series', call.span, env);
  if (!isWholeNumber(bounds[0].type) && bounds[0].type !== NUMERIC) {
    throw bindError(`generate_series cannot count in ${bounds[0].type.name}.`, call.span);
  }
  return seriesNode(bounds, call, labelling, env);
}

/** DuckDB's and Spark's `range` leaves its end out, and starts from 0. */
function bindRange(call: Call, labelling: Labelling, env: Env): Series {
  expectArguments(call, 1, 3);
  const whole = (value: number): Expr => literal(value, BIGINT);
  const bindAt = (i: number): Expr => expectType(bind(call.args[i], env), BIGINT, 'A bound');
  const { length } = call.args;
  const start = length === 1 ? whole(0) : bindAt(0);
  const end = bindAt(length === 1 ? 0 : 1);
  if (length < 3) {
    return seriesNode([start, applyOperator('-', [end, whole(1)])], call, labelling, env);
  }
  const direction = ifElse(compare('<', bindAt(2), whole(0)), whole(-1), whole(1));
  return seriesNode([start, applyOperator('-', [end, direction]), bindAt(2)], call, labelling, env);
}

/** ClickHouse's `numbers(count)`. */
function bindNumbers(call: Call, labelling: Labelling, env: Env): Series {
  expectArguments(call, 1, 1);
  return bindRange(call, labelling, env);
}

/** Arrays of unequal length are padded with NULL. Those that are written out become VALUES. */
function bindUnnest(call: Call, labelling: Labelling, env: Env): Values | TableCall {
  expectArguments(call, 1, Infinity);
  const { ids } = env.binder;
  const { span } = call;
  const args = call.args
    .map((arg) => bind(arg, env))
    .map((arg) => (isUntyped(arg) ? coerce(arg, arrayOf(TEXT)) : arg));
  const columns = args.map((arg, i) => {
    if (!arg.type.element && !arg.type.isOpaque) {
      throw bindError(`unnest takes arrays, not ${arg.type.name}.`, arg.span);
    }
    return ids.column(labelling.names[i] ?? 'unnest', arg.type.element ?? OPAQUE, labelling.table);
  });
  const lists = args.map(writtenItems);
  if (lists.every((list) => list !== undefined)) {
    const rows = zipped(lists, (i) => literal(null, columns[i].type));
    return { kind: 'values', id: ids.node(), span, columns, rows };
  }
  const params = args.map(({ type }) => type);
  const rows = (...arrays: Value[]): Value[][] =>
    zipped(
      arrays.map((array) => (array instanceof ArrayValue ? array.items : [])),
      () => null,
    );
  const fn = params.some(({ isOpaque }) => isOpaque)
    ? opaqueTable('unnest', params, lacking('unnest of an opaque value'))
    : { name: 'unnest', params, rows };
  return { kind: 'tableFunction', id: ids.node(), span, fn, args, columns };
}

function zipped<Item>(
  lists: readonly (readonly Item[])[],
  padding: (list: number) => Item,
): Item[][] {
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, row) =>
    lists.map((list, i) => (row < list.length ? list[row] : padding(i))),
  );
}

/** The rows of a function that we cannot run. `shape` has its columns, where they are known. */
export function bindOpaqueTable(
  call: Call,
  { table, names }: Labelling,
  env: Env,
  shape?: readonly Readonly<{ name: string; type: SqlType }>[],
): TableCall {
  const { ids } = env.binder;
  const name = call.name.text;
  const args = bindOpaqueArguments(call.args, env);
  const listed = findUnmodelled(name);
  const own = shape ?? listed?.columns;
  // A function's own name for its one column goes before the table's alias.
  const given = own && names[0] === table ? [] : names;
  const known =
    own ??
    (given.length > 0 ? given : [name]).map((each) => ({
      name: each,
      type: listed?.returns ?? OPAQUE,
    }));
  const columns = known.map((column, i) => ids.column(given[i] ?? column.name, column.type, table));
  const hint =
    listed || shape || TABLE_FUNCTIONS.has(name) || routineOf(call, env)
      ? ''
      : didYouMean(name, [...TABLE_FUNCTIONS.keys()]);
  const opacity = hint
    ? doubtful(`There is no table function ${name}.${hint}`)
    : lacking(call.unrunnable ?? `The table function ${name}`);
  const fn = opaqueTable(
    name,
    args.map(({ type }) => type),
    { ...opacity, ...unboundParts(call, args, env) },
  );
  return { kind: 'tableFunction', id: ids.node(), span: call.span, fn, args, columns };
}

/** A plain function in FROM gives one row. */
function bindOneValue(call: Call, { table, names }: Labelling, env: Env): Values {
  const { ids } = env.binder;
  const value = settled(bind(call, env));
  const columns = [ids.column(names[0], value.type, table)];
  return { kind: 'values', id: ids.node(), span: call.span, columns, rows: [[value]] };
}

type BindFunction = (call: Call, labelling: Labelling, env: Env) => Series | Values | TableCall;

const TABLE_FUNCTIONS = new Map<string, BindFunction>([
  ['generate_series', bindSeries],
  ['range', bindRange],
  ['numbers', bindNumbers],
  ['unnest', bindUnnest],
]);

export function bindTableFunction(
  call: Call,
  labelling: Labelling,
  env: Env,
): Series | Values | TableCall {
  const name = call.name.text;
  const routine = routineOf(call, env);
  if (routine) {
    const { columns, returns: type } = routine;
    const single = type.isOpaque ? undefined : [{ name: labelling.names[0] ?? name, type }];
    return bindOpaqueTable(call, labelling, env, columns.length > 0 ? columns : single);
  }
  const bindFunction = TABLE_FUNCTIONS.get(name);
  if (bindFunction && !env.dialect.functions.shares(name)) {
    const unrunnable = `The table function ${name} in ${env.dialect.title}`;
    return bindOpaqueTable({ ...call, unrunnable }, labelling, env);
  }
  if (bindFunction) return bindFunction(call, labelling, env);
  if (CONDITIONALS.has(name) || isFunctionName(name) || CLOCK_READINGS.has(name)) {
    return bindOneValue(call, labelling, env);
  }
  return bindOpaqueTable(call, labelling, env);
}

/** WITH ORDINALITY: the rows of a function, with their places in `column`. */
export function numbered(input: PlanNode, column: Column, ids: Ids): PlanNode {
  const numbering = { column, fn: ROW_NUMBER, args: [], frame: USUAL_FRAME } as const;
  const calls = [{ ...numbering, distinct: false, ignoreNulls: false }];
  const { span } = input;
  return { kind: 'window', id: ids.node(), span, input, partitionBy: [], orderBy: [], calls };
}
