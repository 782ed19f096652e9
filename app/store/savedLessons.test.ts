import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { exerciseId, progressOf, recordProgress, useSaved } from './savedLessons.ts';
import { saveSet } from './savedSets.ts';

vi.mock('./embedded.ts', () => ({ isEmbedded: false }));

const items = new Map<string, string>();

beforeEach(() => {
  items.clear();
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => items.get(key),
    setItem: (key: string, value: string) => items.set(key, value),
  });
});
afterEach(() => vi.unstubAllGlobals());

test('news is added to what was stored', () => {
  recordProgress('not-in', { passed: true });
  recordProgress('not-in', { query: 'SELECT 1' });
  expect(progressOf('not-in')).toEqual({ passed: true, query: 'SELECT 1' });
  expect(progressOf('constructor')).toEqual({});
});

test.each([
  '{',
  'null',
  '{"version":2,"value":{"passed":true}}',
  '{"version":1,"value":{"query":1}}',
])('%s counts as no progress, and reading leaves it alone', (text) => {
  items.set('nullscope.progress.not-in', text);
  expect(progressOf('not-in')).toEqual({});
  expect(items.get('nullscope.progress.not-in')).toBe(text);
});

test('what storage refuses lasts for the tab, and is told of', () => {
  vi.stubGlobal('localStorage', undefined);
  recordProgress('sorting', { passed: true });
  expect(progressOf('sorting')).toEqual({ passed: true });
  expect(useSaved.getState().isRefused).toBe(true);
});

test('a set that two tabs edit is kept in both versions', () => {
  const blank = { title: '', exercises: [{ answer: '', setup: '', task: '' }] };
  const set = { ...blank, title: 'Week 1' };
  const id = saveSet({ id: 'week', set: blank }, set);
  expect(saveSet({ id, set }, { ...set, title: 'First tab' })).toBe('week');
  const copy = saveSet({ id, set }, { ...set, title: 'Second tab' });
  expect(items.get('nullscope.exercises.week')).toContain('First tab');
  expect(items.get(`nullscope.exercises.${copy}`)).toContain('Second tab');
});

test('an exercise with another answer is another exercise', () => {
  const exercise = { task: 'Count.', setup: '', answer: 'SELECT 1' };
  expect(exerciseId({ ...exercise, hint: 'One.' })).toBe(exerciseId(exercise));
  expect(exerciseId({ ...exercise, answer: 'SELECT 2' })).not.toBe(exerciseId(exercise));
});
