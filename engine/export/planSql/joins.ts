/** Joins as SQL. Semi and anti joins, and marks, become subqueries again. */
import { hashKeyOf } from '../../execute/buildSide.ts';
import { matchesAtMostOne } from '../../facts/keys.ts';
import { conjunctsOf, is, or } from '../../plan/build.ts';
import { dependsOn } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { pads, type AnyJoin } from '../../plan/joins.ts';
import type { Join, MarkJoin } from '../../plan/node.ts';
import { BINDING } from '../../plan/printExpression.ts';
import { BOOLEAN } from '../../types/index.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { Truth } from '../../types/type.ts';
import { parenthesised, select, STAGES, type Block, type Reach } from './block.ts';
import { inReach, type Writer } from './writer.ts';

const KEYWORDS = {
  inner: 'JOIN',
  left: 'LEFT JOIN',
  single: 'LEFT JOIN',
  right: 'RIGHT JOIN',
  full: 'FULL JOIN',
};

/** The build rows that meet the join's condition and `tests`. */
function candidates(
  writer: Writer,
  join: AnyJoin,
  outer: Reach,
  tests: readonly Expr[],
): { block: Block; reach: Reach } {
  const right = writer.upTo(STAGES.where, join.right, outer);
  const reach = inReach(outer, right);
  const conjuncts = [join.on, ...tests].flatMap((test) => writer.conjuncts(test, reach));
  return { block: { ...right, where: [...(right.where ?? []), ...conjuncts] }, reach };
}

function exists(writer: Writer, join: AnyJoin, outer: Reach, ...tests: readonly Expr[]): string {
  return `EXISTS ${parenthesised(select(candidates(writer, join, outer, tests).block, []))}`;
}

export function joinBlock(writer: Writer, join: Join, outer: Reach): Block {
  const { type } = join;
  const written = writer.upTo(pads(join, 'left') ? STAGES.from : STAGES.where, join.left, outer);
  if (type === 'semi' || type === 'anti') {
    const test = `${type === 'anti' ? 'NOT ' : ''}${exists(writer, join, inReach(outer, written))}`;
    return { ...written, stage: STAGES.where, where: [...(written.where ?? []), test] };
  }
  if (type === 'single' && !matchesAtMostOne(join.on, join.right)) {
    writer.remarks.add(
      'SQL has no join that fails on a second match, so a LEFT JOIN stands in for the SingleJoin.',
    );
  }
  const left = written.from.length > 0 ? written : writer.sealed(written);
  const isLateral = dependsOn(join.right, join.left);
  const inner = writer.block(join.right, inReach(outer, left));
  const isOneItem = inner.stage === STAGES.from && inner.from.length === 1 && !isLateral;
  const right = isOneItem ? inner : writer.sealed(inner);
  const item = `${isLateral ? 'LATERAL ' : ''}${right.from[0]}`;
  const on = writer.conjuncts(join.on, inReach(outer, left, right)).join(' AND ');
  const text =
    type === 'inner' && !on ? `CROSS JOIN ${item}` : `${KEYWORDS[type]} ${item} ON ${on || 'TRUE'}`;
  return { ...left, from: [...left.from, text], columns: inReach(left.columns, right) };
}

function soundMark(writer: Writer, join: MarkJoin, outer: Reach): string {
  const { comparison } = join;
  const keys = conjunctsOf(comparison).map((part) => hashKeyOf(part, join.right));
  if (keys.length === 0) return exists(writer, join, outer);
  const [key] = keys;
  if (keys.length > 1 || !key?.rejectsNull) {
    const [isTrue, isUnknown] = [comparison, is(comparison, null)].map((test) =>
      exists(writer, join, outer, test),
    );
    return `CASE WHEN ${isTrue} THEN TRUE WHEN ${isUnknown} THEN NULL ELSE FALSE END`;
  }
  const { block, reach } = candidates(writer, join, outer, []);
  const values = { ...block, columns: new Map([[join.mark, writer.expression(key.build, reach)]]) };
  return `${writer.expression(key.probe, outer, BINDING.test)} IN ${parenthesised(select(values, [join.mark]))}`;
}

/** A faulty operator is written out case by case, for the cases in which it errs. */
function replicaMark(
  writer: Writer,
  join: MarkJoin,
  outer: Reach,
  replica: NonNullable<MarkJoin['replica']>,
): string {
  const keys = conjunctsOf(join.comparison).flatMap((part) =>
    part.kind === 'compare' ? [part] : [],
  );
  const probeTest = or(keys.map(({ left }) => is(left, null)));
  const buildTest = or(keys.map(({ right }) => is(right, null)));
  const sound = (): string => `(${soundMark(writer, join, outer)})`;
  const truth = (value: Truth): string => toSqlLiteral(value, BOOLEAN);
  const whens = [true, false, null].flatMap((mark) => {
    const situations = [true, false].flatMap((probeHasNull) =>
      [true, false].map((buildHasNull) => ({ mark, probeHasNull, buildHasNull })),
    );
    const wrong = situations.filter((each) => replica.mark(each) !== mark);
    const isAlways =
      wrong.length === situations.length && new Set(wrong.map(replica.mark)).size === 1;
    return (isAlways ? wrong.slice(0, 1) : wrong).map((each) => {
      const probe = `(${writer.expression(probeTest, outer)}) = ${truth(each.probeHasNull)}`;
      const build = `${each.buildHasNull ? '' : 'NOT '}${exists(writer, join, outer, buildTest)}`;
      const tests = [`${sound()} IS ${truth(mark)}`, ...(isAlways ? [] : [probe, build])];
      return `WHEN ${tests.join(' AND ')} THEN ${truth(replica.mark(each))}`;
    });
  });
  return whens.length > 0 ? `CASE ${whens.join('\n')}\nELSE ${sound()} END` : sound();
}

export function markBlock(writer: Writer, join: MarkJoin, outer: Reach): Block {
  const left = writer.upTo(STAGES.where, join.left, outer);
  const reach = inReach(outer, left);
  const mark = join.replica
    ? replicaMark(writer, join, reach, join.replica)
    : soundMark(writer, join, reach);
  return {
    ...left,
    stage: STAGES.selected,
    columns: new Map([...left.columns, [join.mark, mark]]),
  };
}
