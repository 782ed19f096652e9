import { describe, expect, it } from 'vitest';
import { plainText } from '../base/wording.ts';
import { plansAt } from '../workbench/plans.ts';
import { createPlayground } from '../workbench/playground.ts';
import type { NodeView, PlanView, StepView } from './view.ts';

const SETUP = `
CREATE TABLE orders (id int PRIMARY KEY, note text);
CREATE TABLE items (order_id int NOT NULL, price int);
CREATE VIEW cheap AS SELECT order_id FROM items WHERE price BETWEEN 1 AND 2;`;

const TOTALS = `
WITH totals AS (SELECT i.order_id, sum(i.price) AS total FROM items i GROUP BY i.order_id)
SELECT t.order_id, t.total + 1 AS next FROM orders o LEFT JOIN totals t ON t.order_id = o.id`;

const playground = createPlayground();

function viewOf(query: string): StepView {
  return plansAt(playground, { setup: SETUP, query, options: {} }, 'all')!;
}

function nodesIn({ root }: PlanView): NodeView[] {
  const all = (node: NodeView): NodeView[] => [node, ...node.children.flatMap(all)];
  return all(root);
}

function titled(plan: PlanView, title: string): NodeView {
  return nodesIn(plan).find((node) => node.title === title)!;
}

function labelsIn(plan: PlanView): string[] {
  return nodesIn(plan).flatMap(({ title, tops = [] }) =>
    tops.map(({ kind, name, alias }) => `${kind} ${name} ${alias}: ${title}`),
  );
}

describe('named queries', () => {
  it('keep their label when the node at their top is optimized away', () => {
    const { before, after } = viewOf(TOTALS);
    expect(labelsIn(before)).toEqual(['cte totals t: Project']);
    expect(labelsIn(after)).toEqual(['cte totals t: Aggregate']);
  });

  it('may be views and derived tables, one within another', () => {
    expect(labelsIn(viewOf('SELECT * FROM (SELECT order_id FROM cheap c) d').before)).toEqual([
      'derived d d: Project',
      'view cheap c: Project',
    ]);
  });

  it('are labelled at each use, and not where nothing uses them', () => {
    const query = 'WITH a AS (SELECT id FROM orders), b AS (SELECT 1) SELECT * FROM a x, a y';
    expect(labelsIn(viewOf(query).before)).toEqual(['cte a x: Project', 'cte a y: Project']);
  });

  it('give their alias to the columns that leave them', () => {
    const { before } = viewOf(TOTALS);
    expect(before.root.details).toEqual(['next := t.total + 1']);
    expect(plainText(before.result[0].reasons[0])).toBe('t.order_id may be NULL');
    expect(plainText(titled(before, 'Aggregate').fields[0].reasons[0])).toBe(
      'i.order_id is never NULL',
    );
  });
});

it('words a step with the names that the query used', () => {
  const query = `${TOTALS} WHERE t.order_id > 1`;
  const report = playground.report({ setup: SETUP, query, options: {} });
  const steps = report.verdict === 'error' ? [] : report.steps;
  expect(plainText(steps[0].explanation)).toContain('t.order_id > 1');
});

describe('a condition', () => {
  it.each([
    ['id BETWEEN 1 AND 5', ['id BETWEEN 1 AND 5']],
    ["id != 1 and note NOT\n  LIKE 'a  %'", ['id != 1', "AND note NOT LIKE 'a  %'"]],
    ['(id = 1 OR id = 2) AND (id + 1) * 2 > 3', ['(id = 1 OR id = 2)', 'AND (id + 1) * 2 > 3']],
    ['id -- the key\n != 1', ['id <> 1']],
    ['id NOT IN (SELECT price FROM items)', ['id NOT IN (subquery)']],
  ])('reads as it was written: %s', (condition, lines) => {
    const { before } = viewOf(`SELECT id FROM orders WHERE ${condition}`);
    expect(titled(before, 'Filter').details).toEqual(lines);
  });

  it('is not quoted from text that does not spell it', () => {
    const { before } = viewOf('SELECT 1 FROM items JOIN cheap USING (order_id)');
    expect(titled(before, 'InnerJoin').details).toEqual(['items.order_id = cheap.order_id']);
    expect(titled(before, 'Filter').details).toEqual(['price >= 1', 'AND price <= 2']);
  });

  it('is not quoted once a rule has edited a part of it', () => {
    const { after } = viewOf('SELECT id FROM orders WHERE id BETWEEN 1 AND 2 + 3');
    expect(titled(after, 'Filter').details).toEqual(['id >= 1', 'AND id <= 5']);
  });
});

it('says what each field is made from, and which are tested', () => {
  const { before } = viewOf(TOTALS);
  const [key, total] = titled(before, 'Aggregate').fields;
  const price = titled(before, 'Scan items AS i').fields[1];
  expect([key.sources, total.sources]).toEqual([undefined, [price.id]]);
  expect(before.result[1].sources).toEqual([total.id]);
  const tested = titled(before, 'LeftJoin').fields.filter((field) => field.tested);
  expect(tested.map(({ name }) => name)).toEqual(['id', 'order_id']);
});

it('lists the result’s columns in order, without those that are only sorted on', () => {
  const { after } = viewOf('SELECT note, id, note FROM orders ORDER BY id + 1');
  expect(after.result.map(({ name }) => name)).toEqual(['note', 'id', 'note']);
});
