import { expect, test } from 'vitest';
import { tallyOf } from './stepTally.ts';

test('the steps together are as strong as the weakest of them', () => {
  expect(tallyOf(['proved', 'proved'])).toEqual({
    verdict: 'proved',
    headline: 'All 2 steps are proved on all data.',
  });
  expect(tallyOf(['proved', 'bounded', 'proved'])).toEqual({
    verdict: 'bounded',
    headline: 'Of 3 steps: 1 equal up to a bound, 2 proved on all data.',
  });
  expect(tallyOf(['bounded', 'unknown']).verdict).toBe('unknown');
  expect(tallyOf(['unknown', 'different']).verdict).toBe('different');
});
