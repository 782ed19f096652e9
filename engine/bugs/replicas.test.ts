import { describe, expect, it } from 'vitest';
import { openDatabase } from '../open.ts';
import { SHOP } from '../optimize/examples/tables.ts';
import { BUGS } from './index.ts';

/** The rule of the step that each bug's example must blame. */
const CULPRITS = new Map(
  Object.entries({
    'semi-join-as-left-join': 'bucketed-semi-join-to-left-join',
    'recursive-cte-trusts-anchor': 'fold-null-test',
    'semi-join-as-left-join-usage-guard': 'bucketed-semi-join-to-left-join',
    'semi-join-as-left-join-not-null-guard': 'bucketed-semi-join-to-left-join',
    'recursive-cte-rejects-nullable-term': 'align-recursive-term-strictly',
    'not-in-as-plain-anti-join': 'mark-to-anti-join',
    'not-in-checks-columns-not-expression': 'mark-to-anti-join',
    'row-not-in-first-column-only': 'drop-null-awareness',
    'count-bug': 'decorrelate-aggregate',
    'count-bug-overcorrected-having': 'decorrelate-count',
    'decorrelation-joins-back-with-equals': 'decorrelate-by-domain',
    'outer-to-inner-is-distinct-from': 'outer-join-to-inner',
    'outer-to-inner-coalesce': 'outer-join-to-inner',
    'outer-to-inner-through-count': 'outer-join-to-inner-under-aggregate',
    'filter-into-null-supplying-side': 'push-filter-through-join',
    'all-to-min-max': 'quantified-to-min-max',
    'filter-into-recursive-cte': 'push-filter-into-recursion',
    'filter-below-global-aggregate': 'push-filter-through-aggregate',
    'having-below-grouping-sets': 'push-filter-through-aggregate',
    'null-safe-join-key-filtered': 'infer-not-null-keys',
    'null-probe-empty-build': 'mark-null-probes-null',
    'mark-join-two-valued': 'mark-two-valued',
    'row-not-in-global-null-flag': 'mark-by-one-null-flag',
    'constant-propagated-past-outer-join': 'propagate-literal',
    'self-equality-to-true': 'self-comparison',
    'excluded-middle': 'excluded-middle',
    'contradiction-to-false': 'contradiction',
    'multiply-by-zero': 'multiply-by-zero',
    'constant-propagation-under-not': 'propagate-equality',
    'disjoint-in-lists': 'intersect-in-lists',
    'in-list-drops-null-item': 'drop-null-items',
    'case-true-false-to-condition': 'case-to-condition',
    'intersect-with-plain-equality': 'set-operation-to-join',
    'except-to-negated-filter': 'except-to-negated-filter',
    'sum-plus-constant': 'constant-out-of-sum',
    'distinct-on-nullable-unique': 'drop-distinct',
    'count-star-below-outer-join': 'pre-aggregate-join',
    'constant-aggregate-below-outer-join': 'pre-aggregate-join',
    'pushed-count-stays-null': 'push-aggregate-through-outer-join',
    'grouping-below-outer-join-repeats': 'push-aggregate-through-outer-join',
    'count-below-keyless-outer-join': 'push-count-through-outer-join',
    'nested-inner-join-flattened': 'unnest-outer-join',
    'inner-join-nested-in-left-join': 'nest-outer-join',
    'inner-join-before-full-join': 'inner-join-before-outer-join',
    'inner-condition-into-left-join': 'inner-join-before-outer-join',
    'limit-below-full-join': 'push-limit-through-join',
    'limit-below-anti-join': 'push-limit-through-join',
    'offset-below-outer-join': 'push-limit-through-join',
    'offset-below-union': 'push-limit-through-union',
    'top-one-of-no-rows': 'top-one-window-to-null-safe-aggregate',
    'top-one-drops-ties': 'top-one-window-to-null-safe-aggregate',
    'nullability-outer-join': 'fold-null-test',
    'nullability-union-first-branch': 'fold-null-test',
    'nullability-rollup': 'fold-null-test',
    'nullability-scalar-subquery': 'fold-null-test',
    'nullability-aggregate-empty-input': 'fold-null-test',
    'nullability-stddev-single-row': 'fold-null-test',
    'nullability-window-empty-frame': 'fold-null-test',
    'nullability-recursive-null-read-as-zero': 'read-work-table-unchecked',
    'count-column-to-count-star': 'count-to-count-star',
  }),
);

describe('bug replicas', () => {
  it('names a culprit for each bug, and no others', () => {
    expect(BUGS.map(({ id }) => id).sort()).toEqual([...CULPRITS.keys()].sort());
  });

  it.for(BUGS)('$id breaks its example, and the fix mends it', ({ id, example }) => {
    const database = openDatabase(example.setup);
    expect(database.analyze(example.query).verdict).toBe('same');
    const { verdict, steps, culprit } = database.analyze(example.query, { bugs: [id] });
    expect(verdict).toBe('different');
    expect(steps[culprit ?? -1]?.rule).toBe(CULPRITS.get(id));
  });

  it.for([
    ['null-probe-empty-build', 'SELECT CAST(NULL AS INT) IN (SELECT 1 WHERE FALSE)'],
    ['count-star-below-outer-join', 'SELECT COUNT(*) FROM users LEFT JOIN orders ON total = age'],
    ['constant-propagation-under-not', 'SELECT id FROM users WHERE NOT (age + id = 0 AND age = 1)'],
    ['case-true-false-to-condition', 'SELECT IF(age + 1 > 1 AND id > 0, TRUE, FALSE) FROM users'],
    [
      'constant-propagated-past-outer-join',
      'SELECT COUNT(one) FROM users u LEFT JOIN (SELECT user_id, 1 AS one FROM orders) o ON o.user_id = u.id',
    ],
  ])('%s is not masked by a sound rule or guard in %s', ([id, query]) => {
    expect(openDatabase(SHOP).analyze(query, { bugs: [id] }).verdict).toBe('different');
  });

  // The shapes and the wrong rows are the reports', on tables of our own.
  it.for([
    ['count-star-below-outer-join', [['2']]],
    [
      'constant-aggregate-below-outer-join',
      [
        ['1', '10'],
        ['2', null],
      ],
    ],
    [
      'pushed-count-stays-null',
      [
        ['1', '2'],
        ['2', null],
      ],
    ],
    ['grouping-below-outer-join-repeats', [['1'], ['1'], ['2']]],
    [
      'count-below-keyless-outer-join',
      [
        ['1', '0'],
        ['2', '0'],
      ],
    ],
    ['nested-inner-join-flattened', [['1', '7']]],
    [
      'inner-join-nested-in-left-join',
      [
        ['1', '7'],
        ['2', null],
        ['3', null],
      ],
    ],
    [
      'inner-join-before-full-join',
      [
        ['1', '1', '1'],
        ['2', null, '2'],
        [null, '3', null],
      ],
    ],
    [
      'inner-condition-into-left-join',
      [
        ['1', '7'],
        ['2', null],
        ['3', null],
      ],
    ],
    ['limit-below-full-join', [[null, '20']]],
    ['limit-below-anti-join', [['12']]],
    ['offset-below-outer-join', [['3', null]]],
    ['offset-below-union', []],
    ['top-one-of-no-rows', [[null]]],
    ['top-one-drops-ties', [['Ada', '61']]],
  ] as const)('%s goes wrong as its report tells', ([id, rows]) => {
    const { setup = '', query = '' } = BUGS.find((bug) => bug.id === id)?.example ?? {};
    expect(openDatabase(setup).analyze(query, { bugs: [id] }).optimized.rows).toEqual(rows);
  });

  it.for(BUGS)('$id has an example that can be planned with every bug on', ({ example }) => {
    const database = openDatabase(example.setup);
    const { original } = database.analyze(example.query, { bugs: [...CULPRITS.keys()] });
    expect(original.rows).toEqual(database.query(example.query, { optimize: false }).rows);
  });
});
