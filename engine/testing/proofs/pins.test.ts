import { describe, expect, test } from 'vitest';
import { planOf } from '../../database/counterexample.ts';
import { WINDOW_FUNCTIONS } from '../../functions/windows.ts';
import type { Frame, FrameBound, JoinType, PlanNode } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { DECIMAL_ARITHMETIC, WHOLE_ARITHMETIC } from '../../prove/values/numbers.ts';
import { runSetup } from '../../statements/setup.ts';
import { checkPinned, optimizedPlan, standingsOf } from './pinnedPlans.ts';
import { PINNED_QUERIES, PINNED_SETUP, type PinnedQuery } from './pinnedQueries.ts';
import { checkValues, type Operand } from './pinnedValues.ts';
import { runSeries } from './run.ts';

const z3 = await loadZ3();

const words = (text: string): string[] => text.split(' ');
const INTEGER: Operand = ['integer', words('0 1 -2 7 -7 2147483647 -2147483648')];
const BIGINT: Operand = ['bigint', words('0 -3 9007199254740993 -9223372036854775808')];
const NUMERIC: Operand = ['numeric', words('0.0 1 -2.50 0.125 NaN Infinity -Infinity')];
const FIXED: Operand = ['numeric(5, 2)', words('0 -0.05 999.99 2.5 NaN')];
const DOUBLE: Operand = ['float8', words('0 -0 0.1 NaN Infinity -Infinity')];
const REAL: Operand = ['real', words('-0 0.1 NaN')];
const BOOLEAN: Operand = ['boolean', words('t f')];
const TEXT: Operand = ['varchar(2)', ['', 'a', 'a ', 'B']];
const CHAR: Operand = ['char(2)', ['a', 'ab']];
const INTERVAL: Operand = ['interval', ['1 day', '24 hours', '-1 mon']];
const DATE: Operand = ['date', words('2024-02-29 1969-12-31')];
const TIMESTAMP: Operand = ['timestamp', words('2024-02-29T23:59:59.5 1969-12-31T00:00:01')];

/** A call of each function in a table of encodings. */
function callsOf(encodings: object): string[] {
  return Object.keys(encodings).map((signature) => {
    const [name, count] = words(signature);
    if (/\w/.test(name)) {
      return count === '1' ? `${name}(a)` : `${name}(a, b)`;
    }
    return count === '1' ? `${name}a` : `a ${name} b`;
  });
}

const casts = (types: string): string[] => types.split('; ').map((type) => `a::${type}`);
const ORDER = ['a = b', 'a < b', 'a IS DISTINCT FROM b', 'least(a, b)', 'nullif(a, b)'];
const COMPARISONS = ['a <> b', 'a <= b', 'a > b', 'a >= b', 'a IS NOT DISTINCT FROM b'];
const LOGIC = ['a AND b', 'a OR b', 'NOT a', 'a IS TRUE', 'a IS NOT FALSE', 'a IS NULL'];
const CHOICES = ['coalesce(a, b)', 'CASE WHEN a THEN b WHEN b THEN a END', 'a IN (b, FALSE)'];
const TO_NUMBERS = 'smallint; integer; bigint; numeric; numeric(4, 1); numeric(3, -1)';

/** The operands, the expressions that are encoded exactly, and those that are not. */
const VALUES: readonly (readonly [readonly Operand[], string[], string[]?])[] = [
  [[INTEGER, INTEGER], callsOf(WHOLE_ARITHMETIC)],
  [[BIGINT, BIGINT], callsOf(WHOLE_ARITHMETIC)],
  [[NUMERIC, NUMERIC], callsOf(DECIMAL_ARITHMETIC).filter((sql) => sql !== 'a / b'), ['a / b']],
  [
    [NUMERIC, FIXED],
    [...ORDER, 'greatest(a, b)'],
  ],
  [[DOUBLE, DOUBLE], ORDER, ['a + b', 'a * b']],
  [
    [INTEGER, BIGINT],
    [...COMPARISONS, 'nullif(a, b)'],
  ],
  [
    [BOOLEAN, BOOLEAN],
    [...ORDER, ...LOGIC, ...CHOICES, 'a::integer'],
  ],
  [
    [TEXT, TEXT],
    [...ORDER, 'a COLLATE "C" < b', 'a::varchar(3)'],
    ['a::varchar(1)', 'a || b'],
  ],
  [[CHAR, CHAR], ORDER, ['a::text']],
  [[INTERVAL, INTERVAL], ORDER],
  [
    [DATE, INTEGER],
    ['a + b', 'b + a', 'a - b', "a - date '2000-01-01'", 'a::timestamptz'],
  ],
  [[TIMESTAMP], casts('date; timestamptz'), casts('timestamp(0); time')],
  [[INTEGER], casts(`${TO_NUMBERS}; float8; boolean`), casts('real; text')],
  [[BIGINT], casts(TO_NUMBERS), casts('float8')],
  [[NUMERIC], casts(TO_NUMBERS), casts('float8; text')],
  [[FIXED], casts(TO_NUMBERS)],
  [[REAL], casts('float8'), casts('numeric')],
];

describe('an expression’s formula gives what the executor does', () => {
  const named = VALUES.map(([operands, exact, approximate = []]) => {
    const types = operands.map(([type]) => type).join(' and ');
    return { types, operands, exact, approximate };
  });

  test.for(named)('on $types', ({ operands, exact, approximate }) => {
    const findings = checkValues(z3, operands, [...exact, ...approximate]);
    expect(findings).toEqual({ approximate, faults: [] });
  });
});

type Feature =
  PlanNode['kind'] | `${JoinType} join` | Frame['unit' | 'exclude'] | `to ${FrameBound['kind']}`;

/** As keys, so that the compiler asks for any that is added. */
const FEATURES: Record<Feature, true> = {
  scan: true,
  values: true,
  series: true,
  tableFunction: true,
  filter: true,
  project: true,
  join: true,
  markJoin: true,
  aggregate: true,
  window: true,
  distinct: true,
  sort: true,
  limit: true,
  setOperation: true,
  recursive: true,
  workTable: true,
  'inner join': true,
  'left join': true,
  'right join': true,
  'full join': true,
  'semi join': true,
  'anti join': true,
  'single join': true,
  rows: true,
  range: true,
  groups: true,
  'no others': true,
  'current row': true,
  group: true,
  ties: true,
  'to unbounded preceding': true,
  'to preceding': true,
  'to current row': true,
  'to following': true,
  'to unbounded following': true,
};

function featuresOf(node: PlanNode): string[] {
  if (node.kind === 'join') {
    return [node.kind, `${node.type} join`];
  }
  if (node.kind !== 'window') {
    return [node.kind];
  }
  const ofCalls = node.calls.flatMap(({ fn, frame: { unit, exclude, start, end } }) => [
    fn.name,
    unit,
    exclude,
    `to ${start.kind}`,
    `to ${end.kind}`,
  ]);
  return [node.kind, ...ofCalls];
}

describe('a plan’s formula gives what the executor does', () => {
  const setup = runSetup(PINNED_SETUP);

  function planFor({ sql, switches }: PinnedQuery) {
    const plan = planOf(setup, sql);
    return switches ? optimizedPlan(plan, switches) : plan;
  }

  test('the queries have every operator, window function and kind of frame', () => {
    const met = PINNED_QUERIES.flatMap((query) => nodesOf(planFor(query).root)).flatMap(featuresOf);
    const wanted = [...Object.keys(FEATURES), ...WINDOW_FUNCTIONS.map(({ name }) => name)];
    expect(wanted.filter((feature) => !met.includes(feature))).toEqual([]);
  });

  test.for(PINNED_QUERIES)('$sql', (query) => {
    const standing = query.isApproximate ? 'possible' : 'the only one';
    const { upToBound, forAllSizes } = standingsOf(z3, setup, planFor(query)) ?? {};
    expect(upToBound).toBe(standing);
    expect(forAllSizes).toBe(query.isEndless ? 'out of reach' : standing);
  });

  test('on generated cases', () => {
    const { counts, faults } = runSeries(z3, checkPinned, { seed: 1, cases: 4 });
    expect(faults).toEqual([]);
    expect(counts['up to a bound: the only one']).toBeGreaterThan(0);
    expect(counts['for all sizes: the only one']).toBeGreaterThan(0);
  });
});
