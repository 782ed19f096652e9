/** Where an engine means something else by a query than the query's own dialect does. */
import { unlessFailing } from '../../base/error.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Dialect as Model } from '../../dialects/dialect.ts';
import { dialectNamed } from '../../dialects/index.ts';
import { DIALECT_NAMES as MODELLED, type DialectName } from '../../dialects/names.ts';
import { budgetFor } from '../../execute/budget.ts';
import { compileAnswer } from '../../judge/answer.ts';
import { parseQuery } from '../../sql/parse.ts';
import { runSetup } from '../../statements/setup.ts';
import { formatValue } from '../../types/format.ts';
import { TEXT } from '../../types/index.ts';
import type { Dialect } from './dialect.ts';
import type { Features } from './features.ts';

type Test = (query: Features) => boolean;

/** Each is worked out in both dialects, if the query has its like. */
const SAMPLES: Readonly<Record<string, Test>> = {
  '7 / 2': (query) => query.dividesIntegers(),
  '2 ^ 3': (query) => query.uses('^'),
  "concat('a', NULL)": (query) => query.calls('concat'),
  'greatest(1, NULL)': (query) => query.calls('greatest'),
  'least(1, NULL)': (query) => query.calls('least'),
  "length('é')": (query) => query.calls('length'),
  'log(100)': (query) =>
    query.has('call', ({ name, args }) => name.text === 'log' && args.length === 1),
  'stddev(1)': (query) => query.calls('stddev'),
  'variance(1)': (query) => query.calls('variance'),
};

/** What no dialect models. Each name completes "MySQL ...". */
const UNMODELLED: Partial<Record<Dialect, Readonly<Record<string, Test>>>> = {
  datafusion: { 'reads ^ as exclusive or': (query) => query.uses('^') },
  mysql: {
    'fails where the text in a recursive CTE grows longer than in its first rows': (query) =>
      query.uses('||') &&
      query.nodes.some(
        (node) => node.kind === 'recursive' && node.columns.some(({ type }) => type === TEXT),
      ),
  },
};

const UNMODELLED_NULL_ORDER = { datafusion: 'high', presto: 'last' } as const;

const NULL_ORDERS: Readonly<Record<Model['nullsSort'], string>> = {
  high: 'sorts NULL above every value',
  low: 'sorts NULL below every value',
  last: 'puts NULL last in both directions',
};

function isModelled(dialect: Dialect): dialect is DialectName {
  return MODELLED.some((name) => name === dialect);
}

/** Nothing, where the dialect refuses it. */
function valueIn(dialect: DialectName | undefined, sample: string): string | undefined {
  return unlessFailing(() => {
    const { schema, data } = runSetup('', { dialect });
    const query = parseQuery(`SELECT ${sample}`, [], schema.dialect.grammar);
    const plan = bindQuery(query, schema, { notes: [] });
    const { status, rows, types } = compileAnswer(plan)(data, budgetFor(data, 1));
    return status === 'ok' ? (formatValue(rows[0][0], types[0]) ?? 'NULL') : undefined;
  });
}

function byValue(query: Features, from: Model, to: DialectName): string[] {
  return Object.keys(SAMPLES)
    .filter((sample) => SAMPLES[sample](query))
    .flatMap((sample) => {
      const [ours, theirs] = [from.name, to].map((dialect) => valueIn(dialect, sample));
      if (ours === undefined || theirs === undefined) return [];
      const agree = ours === theirs || Number(ours) === Number(theirs);
      return agree ? [] : [`gives ${theirs} for ${sample} where ${from.title} gives ${ours}`];
    });
}

function byNullOrder(query: Features, from: Model, to: Dialect): string[] {
  const order = isModelled(to) ? dialectNamed(to).nullsSort : UNMODELLED_NULL_ORDER[to];
  const moves = (direction: 'ascending' | 'descending', putsFirst: Model['nullsSort']): boolean =>
    (order === putsFirst) !== (from.nullsSort === putsFirst) && query.leavesNullOrder(direction);
  return moves('ascending', 'low') || moves('descending', 'high') ? [NULL_ORDERS[order]] : [];
}

/** Each completes "MySQL ...". */
export function departuresOf(query: Features, from: Model, to: Dialect): string[] {
  const unmodelled = Object.entries(UNMODELLED[to] ?? {}).filter(([, test]) => test(query));
  return [
    ...(isModelled(to) ? byValue(query, from, to) : []),
    ...byNullOrder(query, from, to),
    ...unmodelled.map(([does]) => does),
  ];
}
