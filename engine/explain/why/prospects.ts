/** Whether a row that was dropped as UNKNOWN would otherwise have reached the result. */
import { and, conjunctsOf, isNot } from '../../plan/build.ts';
import { columnsIn, outerColumnsOf, readsOnlyFrom } from '../../plan/columns.ts';
import { isEquality, type Column, type Expr } from '../../plan/expression.ts';
import { needsMatch } from '../../plan/joins.ts';
import { lazily, memoized } from '../../plan/memo.ts';
import type { PlanNode } from '../../plan/node.ts';
import { mapInputs } from '../../plan/traverse.ts';
import { isConsulted, type Lost } from '../trace/follow.ts';
import { identityOf, textOf } from '../trace/identity.ts';
import { recordTrace } from '../trace/record.ts';
import { outerOf } from '../trace/rows.ts';
import { NO_ROW, rowsOf, type Stage } from '../trace/stage.ts';
import type { Inquiry } from './inquiry.ts';

/** A join that lets UNKNOWN pass must try every pair. */
const MOST_PAIRS = 200_000;

/** What must be TRUE for a row to get past the node. */
export function requiredBy(node: PlanNode): Expr | undefined {
  if (node.kind === 'filter') return node.condition;
  return node.kind === 'join' && needsMatch(node) ? node.on : undefined;
}

function stagesAbove({ parent }: Stage): Stage[] {
  return parent ? [parent, ...stagesAbove(parent)] : [];
}

/** A recursion that lets UNKNOWN pass may never end. */
function canBeLenient(stage: Stage): boolean {
  const { node, inputs } = stage;
  if (node.kind === 'join' && inputs[0].count * inputs[1].count > MOST_PAIRS) return false;
  return stagesAbove(stage).every((above) => above.node.kind !== 'recursive');
}

/** The same plan, but its filters and joins let UNKNOWN pass. A lateral subquery keeps its keys. */
function lenient(stage: Stage): PlanNode {
  const inputs = stage.inputs.map((input, at) =>
    isConsulted(stage.node, at) ? input.node : lenient(input),
  );
  let position = 0;
  const node = mapInputs(stage.node, () => inputs[position++]);
  const required = requiredBy(node);
  if (!required || !canBeLenient(stage)) return node;
  const outer = node.kind === 'filter' ? outerColumnsOf(node) : [];
  const isKey = (test: Expr): boolean =>
    isEquality(test) && columnsIn(test).some((column) => outer.includes(column));
  const test = and(conjunctsOf(required).map((each) => (isKey(each) ? each : isNot(each, false))));
  if (node.kind === 'filter') return { ...node, condition: test };
  return node.kind === 'join' ? { ...node, on: test } : node;
}

/** By node: the identities of its rows that have a part in the given rows of `stage`. */
function contributors(
  stage: Stage,
  rows: Iterable<number>,
  found = new Map<number, () => Set<string>>(),
): Map<number, () => Set<string>> {
  const own = [...new Set(rows)].filter((index) => index !== NO_ROW);
  found.set(
    stage.node.id,
    lazily(() => new Set(own.map((index) => identityOf(stage.row(index))))),
  );
  stage.inputs.forEach((input, at) => {
    if (isConsulted(stage.node, at)) return;
    const sources = own.flatMap((index) => stage.groups.at(index) ?? stage.sources[at][index]);
    contributors(input, sources, found);
  });
  return found;
}

/** A later condition is FALSE for the row's own values, whatever it is joined with. */
function failsLater(inquiry: Inquiry, { at, row }: Lost): boolean {
  return stagesAbove(at)
    .flatMap(({ node }) => requiredBy(node) ?? [])
    .flatMap(conjunctsOf)
    .some(
      (test) =>
        readsOnlyFrom(test, row.stage.node) &&
        inquiry.test(test, [row, ...outerOf(row)]) === 'FALSE',
    );
}

/** The top of a hierarchy has no parent to join with, but the anchor has found it already. */
function isInAnchor({ at, row }: Lost): boolean {
  const recursion = stagesAbove(at).find(({ node }) => node.kind === 'recursive');
  return recursion !== undefined && identitiesAt(recursion.inputs[0]).has(identityOf(row));
}

const identitiesAt = memoized((stage: Stage) => new Set([...rowsOf(stage.runs)].map(identityOf)));

function hasSameRows(a: Stage, b: Stage, columns: readonly Column[]): boolean {
  const rowsAt = ({ runs }: Stage): string =>
    [...rowsOf(runs)]
      .map((row) => textOf(row, columns))
      .toSorted()
      .join();
  return a.count === b.count && rowsAt(a) === rowsAt(b);
}

/**
 * Gives a test of whether a lost row matters. Where more than a projection or a sort follows, the
 * plan is run again with UNKNOWN let through. If that cannot be done, only `failsLater` clears a row.
 */
export function testOfProspects(inquiry: Inquiry): (lost: Lost) => boolean {
  const { root } = inquiry.trace;
  const { plan, data, budget } = inquiry.subject;
  const rerun = lazily(() => {
    const trace = recordTrace({ ...plan, root: lenient(root) }, { data, budget });
    const rows = Array.from({ length: trace.root.count }, (_, index) => index);
    const isSame = !trace.error && hasSameRows(root, trace.root, plan.columns);
    return {
      hasFailed: Boolean(trace.error),
      reached: contributors(trace.root, isSame ? [] : rows),
    };
  });
  return (lost) => {
    const { at, row } = lost;
    if (stagesAbove(at).every(({ node }) => node.kind === 'project' || node.kind === 'sort')) {
      return true;
    }
    if (failsLater(inquiry, lost) || isInAnchor(lost)) return false;
    if (!canBeLenient(at) || rerun().hasFailed) return true;
    return rerun().reached.get(row.stage.node.id)?.().has(identityOf(row)) ?? true;
  };
}
