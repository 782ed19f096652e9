/** Joins that run in their written order: the left side streams, and probes the right. */
import { and, conjunctsOf } from '../plan/build.ts';
import { outerColumnsOf, outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import { preserves, type AnyJoin } from '../plan/joins.ts';
import type { Join, JoinType, MarkJoin, PlanNode } from '../plan/node.ts';
import { nullAwarePart } from '../plan/printNode.ts';
import { expressionsOf } from '../plan/traverse.ts';
import { buildFor, BuildSide, isRead } from './buildSide.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { HashIndex } from './hashIndex.ts';
import { compileMarker } from './marker.ts';
import { ABSENT } from './hashChains.ts';
import { secondRowError } from './subquery.ts';

function compileProbeSide(compiler: Compiler, join: AnyJoin, needed: Needed, emit: Emit): Producer {
  const wanted = needing([...needed, ...outerColumnsOf(join.right)], expressionsOf(join));
  return compiler.node(join.left, wanted, emit);
}

/** Sets a side's columns to NULL, and emits the row. */
function padding(compiler: Compiler, side: PlanNode, emit: Emit): Emit {
  const { registers } = compiler;
  const slots = outputsOf(side).map((column) => compiler.slot(column));
  return () => {
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = null;
    return emit();
  };
}

export function eachMatch(index: HashIndex, emit: Emit): Emit {
  return () => {
    for (let row = index.first(); row !== ABSENT; row = index.after(row)) if (!emit()) return false;
    return true;
  };
}

/** The conjuncts that a match must pass, and the comparison for which UNKNOWN is a match too. */
export function antiJoinParts(join: Join): { on: Expr[]; comparison: Expr } {
  const conjuncts = conjunctsOf(join.on);
  return {
    on: conjuncts.filter((conjunct) => !nullAwarePart(conjunct)),
    comparison: and(conjuncts.flatMap((conjunct) => nullAwarePart(conjunct) ?? [])),
  };
}

function compileAnti(compiler: Compiler, join: Join, needed: Needed, emit: Emit): Producer {
  const { on, comparison } = antiJoinParts(join);
  const marker = compileMarker(compiler, join.right, on, comparison);
  return compileProbeSide(compiler, join, needed, () => marker.mark() !== false || emit());
}

/** RIGHT and FULL: the build rows that nothing matched come last. */
function compilePreservingRight(
  compiler: Compiler,
  join: Join,
  needed: Needed,
  emit: Emit,
): Producer {
  const conjuncts = conjunctsOf(join.on);
  const side = new BuildSide(compiler, join.right, needed, conjuncts);
  const index = new HashIndex(compiler, side, conjuncts, { loads: true });
  const withoutRight = padding(compiler, join.right, emit);
  const withoutLeft = padding(compiler, join.left, emit);
  const keepsLeft = preserves(join, 'left');
  let matched = new Uint8Array(0);
  const probeSide = compileProbeSide(compiler, join, needed, () => {
    let row = index.first();
    if (row === ABSENT) return !keepsLeft || withoutRight();
    for (; row !== ABSENT; row = index.after(row)) {
      matched[row] = 1;
      if (!emit()) return false;
    }
    return true;
  });
  return () => {
    side.refresh();
    matched = new Uint8Array(side.rows.length);
    if (!probeSide()) return false;
    compiler.meter.work(matched.length);
    for (let row = 0; row < matched.length; row++) {
      if (matched[row]) continue;
      side.rows.load(row);
      if (!withoutLeft()) return false;
    }
    return true;
  };
}

export function compileJoin(compiler: Compiler, join: Join, needed: Needed, emit: Emit): Producer {
  const { type } = join;
  if (type === 'anti') return compileAnti(compiler, join, needed, emit);
  if (preserves(join, 'right')) return compilePreservingRight(compiler, join, needed, emit);
  const { side, rest } = buildFor(compiler, join.right, needed, conjunctsOf(join.on));
  const index = new HashIndex(compiler, side, rest, {
    loads: isRead(join.right, needed),
    existenceOnly: type === 'semi',
  });
  const padded = padding(compiler, join.right, emit);
  const inner = eachMatch(index, emit);
  const semi: Emit = () => !index.hasMatch() || emit();
  const outer: Emit = () => {
    let row = index.first();
    if (row === ABSENT) return padded();
    for (; row !== ABSENT; row = index.after(row)) if (!emit()) return false;
    return true;
  };
  const single: Emit = () => {
    const row = index.first();
    if (row === ABSENT) return padded();
    if (index.after(row) !== ABSENT) throw secondRowError(join.span);
    side.rows.load(row);
    return emit();
  };
  const probes: Partial<Record<JoinType, Emit>> = { inner, semi, single };
  return compileProbeSide(compiler, join, needed, probes[type] ?? outer);
}

export function compileMarkJoin(
  compiler: Compiler,
  join: MarkJoin,
  needed: Needed,
  emit: Emit,
): Producer {
  if (!needed.has(join.mark)) return compiler.node(join.left, needed, emit);
  const { registers } = compiler;
  const { replica } = join;
  const slot = compiler.slot(join.mark);
  const marker = compileMarker(compiler, join.right, conjunctsOf(join.on), join.comparison);
  return compileProbeSide(compiler, join, needed, () => {
    registers[slot] = replica ? replica.mark(marker.probed()) : marker.mark();
    return emit();
  });
}
