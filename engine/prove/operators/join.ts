/** Joins of every type. The right side is encoded for each left row, as it may be lateral. */
import { matchesAtMostOne } from '../../facts/keys.ts';
import { outputsOf, reads } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { pads, type AnyJoin } from '../../plan/joins.ts';
import type { Join, MarkJoin, PlanNode } from '../../plan/node.ts';
import { operandsOf, partsOf } from '../../plan/traverse.ts';
import { BOOLEAN } from '../../types/index.ts';
import type { Demand, Encoding, Scope } from '../encoding.ts';
import { absentIdentity } from '../rows/identity.ts';
import {
  beside,
  cellOf,
  isGeneric,
  passing,
  possible,
  scopeOf,
  some,
  type Row,
} from '../rows/row.ts';
import { and, any, not, or } from '../smt/logic.ts';
import { NO, type Term } from '../smt/term.ts';
import { choose, isFalse, isTrue, nullOf, type Symbolic } from '../values/symbolic.ts';
import { markOf, onlyValue } from './subquery.ts';

/** Up to this many pairs are kept apart even where a key would let them share a row. */
const FEW_PAIRS = 9;

/** The right rows, each present where it matches the left row. */
function matchesOf(encoding: Encoding, node: AnyJoin, left: Row, demand: Demand): Row[] {
  const outer = scopeOf(demand.outer, left.cells);
  const rights = encoding.rows(node.right, { ...demand, outer });
  return possible(
    rights.map((right) => passing(right, encoding.value(node.on, scopeOf(outer, right.cells)))),
  );
}

function nullsOf(side: PlanNode, { needed }: Demand): Scope {
  const columns = outputsOf(side).filter((column) => needed.has(column));
  return new Map(columns.map((column) => [column, nullOf(column.type)]));
}

function padded(row: Row, nulls: Scope, isAlone: Term): Row {
  const present = and(row.present, isAlone);
  return { ...row, present, cells: scopeOf(row.cells, nulls), order: [], fails: NO };
}

/** The one match, or else NULLs, as a single row. */
function matchOrNulls(matches: readonly Row[], nulls: Scope): Row {
  const pick = (cellIn: (row: Row) => Symbolic, otherwise: Symbolic): Symbolic =>
    matches.reduceRight((rest, row) => choose(row.present, cellIn(row), rest), otherwise);
  const isMatched = any(matches.map(({ present }) => present));
  const [first] = matches;
  const parts = first.identity.map(({ kind, cell }) => ({
    kind,
    cell: { ...cell, isNull: or(not(isMatched), cell.isNull) },
  }));
  return {
    ...first,
    present: or(isMatched, not(some(matches))),
    cells: new Map(
      [...nulls].map(([column, blank]) => [column, pick((row) => cellOf(row, column), blank)]),
    ),
    identity: matches.length === 1 ? parts : [],
    fails: NO,
  };
}

/** Inner and outer joins, but for the right rows that have no match. */
function fromLeft(encoding: Encoding, node: Join, lefts: readonly Row[], demand: Demand): Row[] {
  const nulls = nullsOf(node.right, demand);
  const isKeyed = matchesAtMostOne(node.on, node.right);
  const isOuter = pads(node, 'right');
  const rows: Row[] = [];
  for (const left of lefts) {
    const matches = matchesOf(encoding, node, left, demand);
    const isCompact =
      isKeyed && !matches.some(isGeneric) && lefts.length * matches.length > FEW_PAIRS;
    if (isCompact || (isOuter && matches.length === 1)) {
      const right = matchOrNulls(matches, nulls);
      rows.push(beside(left, isOuter ? right : { ...right, present: some(matches) }));
    } else {
      rows.push(...matches.map((right) => beside(left, right)));
      if (isOuter) rows.push(padded(left, nulls, not(some(matches))));
    }
    possible(rows);
  }
  return rows;
}

function unmatchedRights(
  encoding: Encoding,
  node: Join,
  lefts: readonly Row[],
  demand: Demand,
): Row[] {
  const nulls = nullsOf(node.left, demand);
  return encoding.rows(node.right, demand).map((right) => {
    const matches = (left: Row): Term =>
      isTrue(encoding.value(node.on, scopeOf(demand.outer, left.cells, right.cells)));
    const identity = [...absentIdentity(lefts), ...right.identity];
    return padded({ ...right, identity }, nulls, not(some(lefts, matches)));
  });
}

function withOnlyMatch(encoding: Encoding, node: Join, left: Row, demand: Demand): Row {
  const matches = matchesOf(encoding, node, left, demand);
  const isSingle = matchesAtMostOne(node.on, node.right);
  const cells = [...nullsOf(node.right, demand).keys()].map(
    (column) => [column, onlyValue(encoding, matches, column, isSingle)] as const,
  );
  return { ...left, cells: scopeOf(left.cells, new Map(cells)) };
}

export function encodeJoin(encoding: Encoding, node: Join, demand: Demand): Row[] {
  if (node.type === 'right') {
    return encodeJoin(
      encoding,
      { ...node, type: 'left', left: node.right, right: node.left },
      demand,
    );
  }
  const lefts = encoding.rows(node.left, demand);
  if (node.type === 'single') {
    return lefts.map((left) => withOnlyMatch(encoding, node, left, demand));
  }
  if (node.type === 'semi' || node.type === 'anti') {
    return lefts.map((left) => {
      const isMatched = some(matchesOf(encoding, node, left, demand));
      return {
        ...left,
        present: and(left.present, node.type === 'semi' ? isMatched : not(isMatched)),
        fails: NO,
      };
    });
  }
  const rows = fromLeft(encoding, node, lefts, demand);
  return node.type === 'full' ? [...rows, ...unmatchedRights(encoding, node, lefts, demand)] : rows;
}

/** What a bug's faulty operator makes of the true mark. */
function replicated(
  encoding: Encoding,
  node: MarkJoin,
  mark: Symbolic,
  matches: readonly Row[],
  outer: Scope,
): Symbolic {
  const { replica, comparison, right } = node;
  if (!replica) return mark;
  const operands = partsOf(comparison)
    .filter(({ kind }) => kind === 'compare')
    .flatMap(operandsOf);
  const hasNull = (keys: readonly Expr[], scope: Scope): Term =>
    any(keys.map((key) => encoding.value(key, scope).isNull));
  const probeKeys = operands.filter((key) => !reads(key, right));
  const buildKeys = operands.filter((key) => reads(key, right));
  const inBuild = some(matches, (row) => hasNull(buildKeys, scopeOf(outer, row.cells)));
  const either = (test: Term, make: (holds: boolean) => Symbolic): Symbolic =>
    choose(test, make(true), make(false));
  return either(hasNull(probeKeys, outer), (probeHasNull) =>
    either(inBuild, (buildHasNull) => {
      const [yes, no, unknown] = [true, false, null].map((truth) =>
        encoding.constants.encode(
          replica.mark({ mark: truth, probeHasNull, buildHasNull }),
          BOOLEAN,
        ),
      );
      return choose(isTrue(mark), yes, choose(isFalse(mark), no, unknown));
    }),
  );
}

export function encodeMarkJoin(encoding: Encoding, node: MarkJoin, demand: Demand): Row[] {
  return encoding.rows(node.left, demand).map((left) => {
    const outer = scopeOf(demand.outer, left.cells);
    const matches = matchesOf(encoding, node, left, demand);
    const mark = replicated(
      encoding,
      node,
      markOf(encoding, matches, node.comparison, outer),
      matches,
      outer,
    );
    return { ...left, cells: new Map(left.cells).set(node.mark, mark) };
  });
}
