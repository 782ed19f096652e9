import { describe, expect, it } from 'vitest';
import { markMatrix, type MarkMatrix, type MatrixCell, type MatrixRequest } from './markMatrix.ts';
import { createPlayground } from './playground.ts';

const UNGUARDED = 'semi-join-as-left-join';

const ONLY_ASK_FOR_TRUE = [
  'COALESCE(S, false)',
  'NOT COALESCE(S, false)',
  'S IS TRUE',
  'S IS NOT TRUE',
  'CASE WHEN S THEN true ELSE false END',
];
const SAFE_AS_CONDITIONS = [
  'S',
  'S AND x',
  'S OR x',
  'NOT NOT S',
  'S = true',
  'CASE WHEN x THEN S ELSE false END',
  ...ONLY_ASK_FOR_TRUE,
];
const SAFE_USES = { condition: SAFE_AS_CONDITIONS, value: ONLY_ASK_FOR_TRUE };

const MISS_BESIDE_NULL = '1 IN (2, NULL)';
const NULL_IN_EMPTY = 'NULL IN ()';

function matrixOf(bugs: string[], request: Partial<MatrixRequest> = {}): MarkMatrix {
  return markMatrix({ options: { bugs }, position: 'condition', keys: 'strict', ...request });
}

function namesOf({ cases }: MarkMatrix): string[] {
  return cases.map(
    ({ probe, build }) => `${probe ?? 'NULL'} IN (${build.map((key) => key ?? 'NULL').join(', ')})`,
  );
}

/** For each use that has the outcome somewhere, the cases in which it does. */
function placesOf(matrix: MarkMatrix, outcome: MatrixCell['outcome']): Record<string, string[]> {
  const names = namesOf(matrix);
  const places = matrix.rows.map(
    ({ use, cells }) => [use, names.filter((_, i) => cells[i].outcome === outcome)] as const,
  );
  return Object.fromEntries(places.filter(([, cases]) => cases.length > 0));
}

function allBut({ rows }: MarkMatrix, safe: string[], cases: string[]): Record<string, string[]> {
  return Object.fromEntries(
    rows.filter(({ use }) => !safe.includes(use)).map(({ use }) => [use, cases]),
  );
}

describe.for(['condition', 'value'] as const)(
  'the mark as a %s',
  { timeout: 30_000 },
  (position) => {
    it('goes wrong without a guard in two cases, for each use that tells NULL from FALSE', () => {
      const matrix = matrixOf([UNGUARDED], { position });
      expect(matrix.rows).toHaveLength(23);
      expect(placesOf(matrix, 'wrong')).toEqual(
        allBut(matrix, SAFE_USES[position], [MISS_BESIDE_NULL, NULL_IN_EMPTY]),
      );
      expect(placesOf(matrix, 'held-back')).toEqual({});
    });

    it('slips past the usage guard in a COALESCE whose fallback is not FALSE', () => {
      expect(placesOf(matrixOf([`${UNGUARDED}-usage-guard`], { position }), 'wrong')).toEqual({
        'COALESCE(S, true)': [MISS_BESIDE_NULL, NULL_IN_EMPTY],
        'COALESCE(S, x)': [MISS_BESIDE_NULL, NULL_IN_EMPTY],
      });
    });

    it('slips past the NOT NULL guard for a NULL probe and an empty build side', () => {
      const matrix = matrixOf([`${UNGUARDED}-not-null-guard`], { position });
      expect(placesOf(matrix, 'wrong')).toEqual(
        allBut(matrix, SAFE_USES[position], [NULL_IN_EMPTY]),
      );
    });

    it('is never wrong under the sound guard, which holds back only the unsafe uses', () => {
      const matrix = matrixOf([], { position, keys: 'nullable' });
      expect(placesOf(matrix, 'wrong')).toEqual({});
      expect(placesOf(matrix, 'held-back')).toEqual(
        allBut(matrix, SAFE_USES[position], namesOf(matrix)),
      );
    });
  },
);

describe('the cases', { timeout: 30_000 }, () => {
  it('give the mark of SQL and of the left join, and a scenario that runs the same alone', () => {
    const matrix = matrixOf([UNGUARDED]);
    const marks = matrix.cases.map(({ mark }) => [mark.right, mark.rewritten]);
    expect(Object.fromEntries(namesOf(matrix).map((name, i) => [name, marks[i]]))).toEqual({
      '1 IN ()': ['f', 'f'],
      '1 IN (1)': ['t', 't'],
      '1 IN (2)': ['f', 'f'],
      '1 IN (1, NULL)': ['t', 't'],
      [MISS_BESIDE_NULL]: [null, 'f'],
      [NULL_IN_EMPTY]: ['f', null],
      'NULL IN (2)': [null, null],
      'NULL IN (2, NULL)': [null, null],
    });
    const wrong = matrix.rows.flatMap(({ cells }) => cells).find((c) => c.outcome === 'wrong');
    expect(wrong && createPlayground().report(wrong.scenario).verdict).toBe('different');
  });

  it('are all held back by the NOT NULL guard once both keys may be NULL', () => {
    const matrix = matrixOf([`${UNGUARDED}-not-null-guard`], { keys: 'nullable' });
    expect(placesOf(matrix, 'held-back')).toEqual(allBut(matrix, [], namesOf(matrix)));
  });
});
