/** A node's rows, by its operator. Only the columns that are needed get a cell. */
import { needing } from '../../execute/compiler.ts';
import { outerColumnsOf, outputsOf, readsOf } from '../../plan/columns.ts';
import type { Distinct, PlanNode, Project, Scan, Values } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import type { Demand, Encoding } from '../encoding.ts';
import { distinctRows, firstOfEach } from '../rows/distinct.ts';
import { atPlace, noteTies, sorted } from '../rows/order.ts';
import { cellsOf, passing, possible, rowWith, scopeOf, type Row } from '../rows/row.ts';
import { and, not } from '../smt/logic.ts';
import { exactly } from '../smt/term.ts';
import { allAlike } from '../values/symbolic.ts';
import { encodeAggregate } from './aggregate.ts';
import { encodeJoin, encodeMarkJoin } from './join.ts';
import { encodeLimit } from './limit.ts';
import { encodeRecursive, encodeWorkTable } from './recursive.ts';
import { encodeSetOperation } from './setOperation.ts';
import { encodeSeries, encodeTableCall } from './tableFunctions.ts';
import { encodeWindow } from './window.ts';

function encodeScan(encoding: Encoding, scan: Scan, { needed }: Demand): Row[] {
  return encoding.scan(scan.table.name).map(({ cell, present, ...row }) => {
    const cells = scan.columns.flatMap((column, i) =>
      needed.has(column) ? [[column, cell(scan.positions[i])] as const] : [],
    );
    return { ...rowWith(new Map(cells), present), ...row };
  });
}

function encodeValues(
  encoding: Encoding,
  { columns, rows }: Values,
  { outer, needed }: Demand,
): Row[] {
  return rows.map((row, place) => {
    const cells = columns.flatMap((column, i) =>
      needed.has(column) ? [[column, encoding.value(row[i], outer)] as const] : [],
    );
    return atPlace(rowWith(new Map(cells)), exactly(place));
  });
}

function encodeProject(encoding: Encoding, node: Project, { outer, needed }: Demand): Row[] {
  const outputs = node.outputs.filter(({ column }) => needed.has(column));
  const read = needing(
    new Set(),
    outputs.map(({ expr }) => expr),
  );
  return encoding.rows(node.input, { outer, needed: read }).map((row) => {
    const scope = scopeOf(outer, row.cells);
    const cells = outputs.map(({ column, expr }) => [column, encoding.value(expr, scope)] as const);
    return { ...row, cells: new Map(cells) };
  });
}

function encodeDistinct(encoding: Encoding, node: Distinct, demand: Demand): readonly Row[] {
  const { keys, span } = node;
  const rows = encoding.rows(node.input, demand);
  const others = outputsOf(node).filter(
    (column) => demand.needed.has(column) && !keys.includes(column),
  );
  if (others.length === 0 && rows.every(({ order }) => !order.at(0)?.isPromised)) {
    return distinctRows(encoding, rows, keys);
  }
  noteTies(encoding, rows, {
    what: 'which of several tied rows DISTINCT ON keeps',
    span,
    matters: (a, b) =>
      and(
        allAlike(cellsOf(a, keys), cellsOf(b, keys)),
        not(allAlike(cellsOf(a, others), cellsOf(b, others))),
      ),
  });
  return firstOfEach(rows, keys);
}

/** With what the node reads itself, and what a lateral input reads of the other. */
function passedOn(node: PlanNode, { outer, needed }: Demand): Demand {
  const read = [...readsOf(node), ...inputsOf(node).flatMap(outerColumnsOf)];
  return { outer, needed: new Set([...needed, ...read]) };
}

function rowsOf(encoding: Encoding, node: PlanNode, demand: Demand): readonly Row[] {
  const { outer } = demand;
  const below = passedOn(node, demand);
  switch (node.kind) {
    case 'scan':
      return encodeScan(encoding, node, demand);
    case 'values':
      return encodeValues(encoding, node, demand);
    case 'series':
      return encodeSeries(encoding, node, outer);
    case 'tableFunction':
      return encodeTableCall(encoding, node, outer);
    case 'filter':
      return encoding
        .rows(node.input, below)
        .map((row) => passing(row, encoding.value(node.condition, scopeOf(outer, row.cells))));
    case 'project':
      return encodeProject(encoding, node, demand);
    case 'join':
      return encodeJoin(encoding, node, below);
    case 'markJoin':
      return encodeMarkJoin(encoding, node, below);
    case 'aggregate':
      return encodeAggregate(encoding, node, demand);
    case 'window':
      return encodeWindow(encoding, node, below);
    case 'distinct':
      return encodeDistinct(encoding, node, below);
    case 'sort':
      return encoding.rows(node.input, below).map((row) => sorted(encoding, row, node.keys, outer));
    case 'limit':
      return encodeLimit(encoding, node, below);
    case 'setOperation':
      return encodeSetOperation(encoding, node, demand);
    case 'recursive':
      return encodeRecursive(encoding, node, outer);
    case 'workTable':
      return encodeWorkTable(encoding, node);
  }
}

export function encodeRows(encoding: Encoding, node: PlanNode, demand: Demand): Row[] {
  return possible(rowsOf(encoding, node, demand));
}
