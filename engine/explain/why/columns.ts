/** Follows a column's value back to where it was made. */
import { ref } from '../../plan/build.ts';
import { isLiteral, type Column, type Expr } from '../../plan/expression.ts';
import type { Aggregate, MarkJoin, Scan, Window } from '../../plan/node.ts';
import { code, say } from '../../plan/phrase.ts';
import { shortName } from '../../plan/printExpression.ts';
import { printCall } from '../../plan/printNode.ts';
import { BOOLEAN } from '../../types/index.ts';
import type { Value } from '../../types/type.ts';
import {
  foundRowOf,
  holderOf,
  makerOf,
  outerOf,
  positionOf,
  scopeOf,
  sourcesOf,
  valueOf,
} from '../trace/rows.ts';
import type { Row, Scope } from '../trace/stage.ts';
import { aggregateDetail } from './aggregates.ts';
import { beganAt, PLAIN, tally, under, type Detail, type Explainer } from './detail.ts';
import { truthName } from './inquiry.ts';
import type { Line, NullSource } from './model.ts';
import { pairsAmong, pairsOf } from './pairs.ts';
import { keyLines } from './sortKeys.ts';
import {
  conditionText,
  filledValue,
  operatorName,
  rowName,
  tableRowName,
  tablesOf,
} from './wording.ts';

/** An expression, and the rows that it was evaluated on. */
interface Definition {
  readonly expr: Expr;
  readonly scope: Scope;
}

export function outcomeOf(value: Value, { type }: Pick<Expr, 'type'>): Line['outcome'] {
  return type === BOOLEAN ? truthName(value) : filledValue(value, type);
}

/** Nothing, where the node itself makes the value. */
function definitionOf(row: Row, column: Column): Definition | undefined {
  const { node, inputs, made } = row.stage;
  const position = made.indexOf(column);
  switch (node.kind) {
    case 'project': {
      const output = node.outputs.find((each) => each.column === column);
      return output && { expr: output.expr, scope: scopeOf(row) };
    }
    case 'values':
      return { expr: node.rows[positionOf(row)][position], scope: outerOf(row) };
    case 'aggregate': {
      const key = node.keys.find((each) => each.column === column);
      const member = row.stage.groups[row.index].at(0);
      if (!key || member === undefined) return undefined;
      return { expr: key.expr, scope: [inputs[0].row(member), ...outerOf(row)] };
    }
    case 'setOperation':
    case 'recursive': {
      const [source] = sourcesOf(row);
      const relations = node.kind === 'recursive' ? [node.anchor, node.term] : node.inputs;
      const { columns } = relations[inputs.indexOf(source.stage)];
      return { expr: ref(columns[position]), scope: [source] };
    }
    case 'workTable': {
      const found = foundRowOf(row);
      return found && { expr: ref(found.stage.made[position]), scope: [found] };
    }
    default:
      return undefined;
  }
}

/** The row and column that a value was first in, past all that merely copied it. */
export function originOf(holder: Row, wanted: Column): { row: Row; column: Column } {
  let column = wanted;
  let row = makerOf(holder, column);
  for (;;) {
    const definition = definitionOf(row, column);
    if (definition?.expr.kind !== 'column') return { row, column };
    const earlier = definition.expr.column;
    const next = holderOf(definition.scope, earlier);
    // A grouping set or a faulty work table may put another value in the place of a copy.
    const isCopy = next && (valueOf(next, earlier) === null) === (valueOf(row, column) === null);
    if (!isCopy) return { row, column };
    column = earlier;
    row = makerOf(next, column);
  }
}

function storedNull(row: Row, { table, columns, positions }: Scan, column: Column): NullSource {
  const position = positions[columns.indexOf(column)];
  const { name } = table.columns[position];
  return {
    kind: 'cell',
    label: `${tableRowName(table.name, positionOf(row))}, ${name}`,
    cause: say`${code(`${table.name}.${name}`)} holds a NULL`,
    cell: { table: table.name, row: positionOf(row), column: position },
  };
}

function paddingDetail(explainer: Explainer, row: Row, on: Expr): Detail {
  const { node, inputs } = row.stage;
  const [kept] = sourcesOf(row);
  const join = operatorName(node, true);
  const tables = tablesOf(inputs[inputs[0] === kept.stage ? 1 : 0].node);
  const missing = tables ? say`no row of ${code(tables)}` : say`no row`;
  const { outcome, children, rest, count } = tally(explainer, pairsOf(row.stage, kept, on));
  const source: NullSource = {
    kind: 'padding',
    label: `padding of the ${join}`,
    cause: say`the ${join} pads with NULL where ${missing} matches`,
    span: node.span,
  };
  const pieces = [`${join} ON ${conditionText(on)}`];
  const note = count === 0 ? 'no rows to match' : `no match for ${rowName(kept)}`;
  return { sources: [source], children: [{ pieces, outcome, note, sources: [], children, rest }] };
}

function markDetail(explainer: Explainer, row: Row, { on, comparison, replica }: MarkJoin): Detail {
  const [probe] = sourcesOf(row);
  const { count, outcome, ...detail } = tally(
    explainer,
    isLiteral(comparison, true)
      ? pairsOf(row.stage, probe, on)
      : pairsAmong(explainer.inquiry, row.stage, probe, { among: on, comparison }),
  );
  const mark = truthName(valueOf(row, row.stage.made[0]));
  if (!replica || mark === outcome) {
    return {
      ...detail,
      note: count === 0 ? 'no build row to compare with' : 'the semi join’s answer',
    };
  }
  const label = `a sound semi join gives ${outcome}`;
  if (mark !== 'UNKNOWN') return { ...detail, note: label };
  const cause = say`a faulty semi join gives NULL`;
  return { ...detail, sources: [{ kind: 'operator', label, cause }] };
}

function groupDetail(
  explainer: Explainer,
  row: Row,
  node: Aggregate,
  column: Column,
): Detail | undefined {
  const value = valueOf(row, column);
  const call = node.calls.find((each) => each.column === column);
  if (call) {
    const detail = aggregateDetail(explainer, row, call);
    return under({ pieces: [printCall(call)], outcome: outcomeOf(value, column), ...detail });
  }
  const key = definitionOf(row, column);
  if (value !== null || (key && explainer.inquiry.evaluate(key.expr, key.scope) === null)) {
    return undefined;
  }
  const cause = say`a grouping set leaves ${column} out, which makes it NULL`;
  const label = 'left out by its grouping set';
  return beganAt({ kind: 'operator', label, cause, span: node.span });
}

function windowDetail(explainer: Explainer, row: Row, node: Window, column: Column): Detail {
  const { calls, partitionBy, orderBy } = node;
  const call = calls.find((each) => each.column === column);
  if (!call) return PLAIN;
  const value = valueOf(row, column);
  const text = `${printCall(call)} OVER (…)`;
  const source: NullSource = {
    kind: 'operator',
    label: 'no row there, or only NULL',
    cause: say`${code(text)} finds no value`,
    span: call.span,
  };
  const sources = value === null ? [source] : [];
  const scope = scopeOf(row);
  const children = [
    ...partitionBy.map((expr) => ({ ...explainer.line(expr, scope), note: 'its partition' })),
    ...keyLines(explainer, orderBy, scope),
  ];
  return under({ pieces: [text], outcome: outcomeOf(value, column), sources, children });
}

export function columnDetail(explainer: Explainer, holder: Row, wanted: Column): Detail {
  const { row, column } = originOf(holder, wanted);
  const { node } = row.stage;
  const value = valueOf(row, column);
  const outcome = outcomeOf(value, column);
  if (node.kind === 'scan') return value === null ? beganAt(storedNull(row, node, column)) : PLAIN;
  if (node.kind === 'join') return paddingDetail(explainer, row, node.on);
  if (node.kind === 'window') return windowDetail(explainer, row, node, column);
  if (node.kind === 'markJoin') {
    return under({ pieces: [wanted.name], outcome, ...markDetail(explainer, row, node) });
  }
  const grouped = node.kind === 'aggregate' && groupDetail(explainer, row, node, column);
  if (grouped) return grouped;
  const definition = definitionOf(row, column);
  if (!definition) return PLAIN;
  const { expr, scope } = definition;
  if (node.kind === 'workTable') {
    const read = explainer.line(expr, scope);
    return under({ pieces: [column.name], outcome, note: node.replica?.label, ...under(read) });
  }
  if (expr.kind === 'literal' && (value === null || node.kind === 'values')) {
    return explainer.detail(expr, scope);
  }
  const line = explainer.line(expr, scope);
  return under({ ...line, pieces: [`${shortName(wanted)} := `, ...line.pieces] });
}
