/** The values of a domain: some that pass the query's tests, and one that fails them. */
import { BOOLEAN, DATE, INTEGER, INTERVAL, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { Domain, Test } from './model.ts';

export interface Stock {
  /** Those that pass the most tests. */
  readonly hits: readonly string[];
  /** All the others, the worst first. With the hits, they are five or more. */
  readonly misses: readonly string[];
}

const DAY = 86_400_000;
const SAMPLES = [1, 2, 3, 4, 5];
const PEOPLE = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'];
const MOST_TESTS = 50;

function samples({ type = TEXT, columns, isKey }: Domain): string[] {
  const { name } = columns[0];
  if (type === BOOLEAN) return ['t', 'f'];
  if (type === NUMERIC) return SAMPLES.map((n) => `${n * 10}.50`);
  if (type.category === 'number') {
    return SAMPLES.map((n) => String(isKey || /id$/i.test(name) ? n : n * 10));
  }
  if (type === INTERVAL) return SAMPLES.map((n) => `${n} days`);
  if (type.category === 'moment') return SAMPLES.map((n) => `2024-0${n}-15`);
  if (type.category === 'json') return SAMPLES.map((n) => `{"n": ${n}}`);
  if (type.category !== 'text' && !type.isOpaque) return [...new Set(SAMPLES.map(type.sample))];
  if (/e?mail$/i.test(name)) return PEOPLE.map((person) => `${person.toLowerCase()}@example.com`);
  return /^(?:(?:first|full|customer|user|employee)_?)?name$/i.test(name)
    ? PEOPLE
    : SAMPLES.map((n) => `${name} ${n}`);
}

/** The constant and its neighbours, if the type can hold them. */
function around(constant: string, type: SqlType): string[] {
  if (type === TEXT) return [constant, `${constant}z`, constant.slice(0, -1)];
  if (type.category === 'number') {
    const number = type === INTEGER ? Math.trunc(Number(constant)) : Number(constant);
    const near = [0, 1, -1].map((step) => Number((number + step).toPrecision(15)));
    return near.filter((each) => Math.abs(each) < (type === INTEGER ? 2 ** 31 : 1e15)).map(String);
  }
  const day = Date.parse(constant.slice(0, 10));
  if (
    (type !== DATE && type !== TIMESTAMP) ||
    !/^[1-8]\d{3}-/.test(constant) ||
    !Number.isFinite(day)
  ) {
    return [];
  }
  const days = [0, 1, -1].map((step) => new Date(day + step * DAY).toISOString().slice(0, 10));
  const isTime =
    type === TIMESTAMP && /^.{10}[ T](?:[01]\d|2[0-3])(?::[0-5]\d){1,2}$/.test(constant);
  return isTime ? [constant, ...days] : days;
}

function passes(value: string, test: Test, type: SqlType): boolean {
  if (test.operator === 'is null') return false;
  const { operator, constant } = test;
  const order =
    type.category === 'number'
      ? Number(value) - Number(constant)
      : Number(value > constant) - Number(value < constant);
  return operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
}

export function stockOf(domain: Domain): Stock {
  const { type = TEXT } = domain;
  const tests = domain.tests.slice(0, MOST_TESTS);
  const near = tests.map((test) => ('constant' in test ? around(test.constant, type) : []));
  const isOrdered = type !== TEXT || tests.some(({ operator }) => /^[<>]=?$/.test(operator));
  // Of values that do equally well, the plainest come first.
  const candidates = [
    ...near.flatMap((values) => values.slice(0, 1)),
    ...samples(domain),
    ...(isOrdered ? near.flat() : []),
  ];
  const score = (value: string): number => tests.filter((test) => passes(value, test, type)).length;
  const ranked = [...new Set(candidates)].sort((a, b) => score(a) - score(b));
  const best = score(ranked[ranked.length - 1]);
  return {
    hits: ranked.filter((value) => score(value) === best),
    misses: ranked.filter((value) => score(value) < best),
  };
}
