/** Functions that give rows: generate_series, its cousins, and unnest of ARRAY[...]. */
import { didYouMean } from '../base/nearName.ts';
import { functionNames } from '../functions/index.ts';
import { call as applyOperator, coerce, compare, ifElse, literal } from '../plan/build.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { PlanNode, Series, Values } from '../plan/node.ts';
import type { Call } from '../sql/syntax.ts';
import { commonType } from '../types/casts.ts';
import {
  BIGINT,
  INTEGER,
  INTERVAL,
  NUMERIC,
  TEXT,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import { CONDITIONALS } from './conditionals.ts';
import { bind, bindError, expectArguments, unsupported, type Env } from './context.ts';
import { expectType, settled, unified } from './types.ts';
import { USUAL_FRAME } from './windows.ts';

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

function bindSeries(call: Call, labelling: Labelling, env: Env): Series {
  expectArguments(call, 2, 3);
  const args = call.args.map((arg) => bind(arg, env));
  if (args.some(({ type }) => type.category === 'moment')) {
    expectArguments(call, 3, 3);
    // Dates alone become timestamptz, which is the type that PostgreSQL prefers.
    const common = commonType(args.slice(0, 2).map(({ type }) => type));
    const type = common === TIMESTAMP ? TIMESTAMP : TIMESTAMPTZ;
    const ends = args.slice(0, 2).map((arg) => expectType(arg, type, 'An end of the series'));
    return seriesNode([...ends, expectType(args[2], INTERVAL, 'The step')], call, labelling, env);
  }
  const bounds = unified(args, 'generate_series', call.span);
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

/** Arrays of unequal length are padded with NULL. */
function bindUnnest(call: Call, { table, names }: Labelling, env: Env): Values {
  expectArguments(call, 1, Infinity);
  const { ids } = env.binder;
  const lists = call.args.map((arg) => {
    if (arg.kind !== 'array') throw unsupported('unnest of anything but ARRAY[...]', arg.span);
    const items = arg.items.map((item) => bind(item, env));
    return unified(items, 'An array', arg.span);
  });
  const columns = lists.map((list, i) =>
    ids.column(names[i] ?? 'unnest', list.at(0)?.type ?? TEXT, table),
  );
  const rows = Array.from({ length: Math.max(...lists.map((list) => list.length)) }, (_, row) =>
    lists.map((list, i) => list.at(row) ?? literal(null, columns[i].type)),
  );
  return { kind: 'values', id: ids.node(), span: call.span, columns, rows };
}

/** A plain function in FROM gives one row. */
function bindOneValue(call: Call, { table, names }: Labelling, env: Env): Values {
  const { ids } = env.binder;
  const value = settled(bind(call, env));
  const columns = [ids.column(names[0], value.type, table)];
  return { kind: 'values', id: ids.node(), span: call.span, columns, rows: [[value]] };
}

type BindFunction = (call: Call, labelling: Labelling, env: Env) => Series | Values;

const TABLE_FUNCTIONS = new Map<string, BindFunction>([
  ['generate_series', bindSeries],
  ['range', bindRange],
  ['numbers', bindNumbers],
  ['unnest', bindUnnest],
]);

export function bindTableFunction(call: Call, labelling: Labelling, env: Env): Series | Values {
  const name = call.name.text;
  const bindFunction = TABLE_FUNCTIONS.get(name);
  if (bindFunction) return bindFunction(call, labelling, env);
  if (CONDITIONALS.has(name) || functionNames().includes(name)) {
    return bindOneValue(call, labelling, env);
  }
  const hint = didYouMean(name, [...TABLE_FUNCTIONS.keys()]);
  if (hint) throw bindError(`There is no table function ${name}.${hint}`, call.span);
  throw unsupported(`The table function ${name}`, call.span);
}

/** WITH ORDINALITY: the rows of a function, with their places in `column`. */
export function numbered(input: PlanNode, column: Column, ids: Ids): PlanNode {
  const numbering = { column, fn: 'row_number', args: [], frame: USUAL_FRAME } as const;
  const calls = [{ ...numbering, distinct: false, ignoreNulls: false }];
  const { span } = input;
  return { kind: 'window', id: ids.node(), span, input, partitionBy: [], orderBy: [], calls };
}
