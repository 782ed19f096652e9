import { expect, it } from 'vitest';
import type { TableSummary } from '../../engine/protocol.ts';
import { completionsAt } from './completions.ts';

function table(name: string, ...columns: string[]): TableSummary {
  return { name, columns: columns.map((name) => ({ name, type: 'integer', nullable: true })) };
}

const TABLES = [table('users', 'id', 'name'), table('Order Lines', 'user_id', 'total')];

it.each([
  ['SELECT * FROM us|', ['users', 'Order Lines']],
  ['SELECT users.| FROM users', ['id', 'name']],
  ['SELECT o.t| FROM users u JOIN "Order Lines" AS o ON true', ['user_id', 'total']],
  ['SELECT U.| FROM USERS u', ['id', 'name']],
  ['SELECT n| FROM users', ['id', 'name', 'users', 'Order Lines']],
  ['SELECT 1 FROM users WHERE id IS DISTINCT FROM |', ['id', 'name', 'users', 'Order Lines']],
  ['SELECT 1.|', []],
])('offers the right names at %s', (marked, names) => {
  const completions = completionsAt(marked.replace('|', ''), marked.indexOf('|'), TABLES);
  expect(completions.filter(({ kind }) => kind !== 'keyword').map(({ name }) => name)).toEqual(
    names,
  );
});
