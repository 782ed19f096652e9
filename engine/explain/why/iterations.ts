/** A recursive CTE under two plans, iteration by iteration. */
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import type { NullabilityRules } from '../../facts/nullabilityRules.ts';
import type { Column } from '../../plan/expression.ts';
import type { Recursive } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { formatValue } from '../../types/format.ts';
import { valueOf } from '../trace/rows.ts';
import { iterationOf, rowsOf, sizeOf, type Row, type StageRun } from '../trace/stage.ts';
import type { Inquiry, Subject } from './inquiry.ts';
import type { Iteration, RecursionUnderPlan, RecursionView, RowList } from './model.ts';
import { occurrencesOf } from './occurrences.ts';
import { RowListBuilder } from './rowLists.ts';

const RUNAWAY_SHOWN = 9;

export interface RecursionSide {
  readonly inquiry: Inquiry;
  /** What this plan's optimizer believes about NULLs. */
  readonly rules: NullabilityRules;
}

/** The first run of one recursive CTE. */
class Recursion {
  readonly node: Recursive;
  readonly run: StageRun;
  readonly last: number;
  private readonly subject: Subject;

  constructor(node: Recursive, run: StageRun, subject: Subject) {
    this.subject = subject;
    this.node = node;
    this.run = run;
    this.last = (run.iterationStarts?.length ?? 1) - 1;
  }

  foundIn(iteration: number): Row[] {
    const { iterationStarts = [], start, stage } = this.run;
    if (iteration < 0 || iteration > this.last) return [];
    const from = iterationStarts[iteration];
    const to = iterationStarts.at(iteration + 1) ?? start + sizeOf(this.run);
    return Array.from({ length: to - from }, (_, i) => stage.row(from + i));
  }

  isSettled(iteration: number): boolean {
    return this.run.isWhole || iteration < this.last;
  }

  at(iteration: number): Iteration | undefined {
    if (iteration > this.last) return undefined;
    const { node, run } = this;
    const input = iteration === 0 ? 0 : 1;
    const maker = run.stage.inputs[input];
    const found = this.foundIn(iteration);
    const kept = new Set(found.map(({ index }) => run.stage.sources[input][index]));
    const makerRun = run.runsBefore[input] + Math.max(0, iteration - 1);
    const duplicates = [...rowsOf(maker.runs.slice(makerRun, makerRun + 1))].filter(
      ({ index }) => !kept.has(index),
    );
    const listOf = (title: string, rows: readonly Row[], isMade = false): RowList => {
      const builder = isMade
        ? new RowListBuilder(maker, (input === 0 ? node.anchor : node.term).columns, this.subject)
        : new RowListBuilder(run.stage, node.columns, this.subject);
      for (const row of rows) builder.add({ row, drop: isMade ? 'left out' : undefined });
      return {
        ...builder.list(title),
        columns: node.columns.map(({ name }) => name),
        drops: undefined,
      };
    };
    return {
      workTable: listOf('Work table', this.foundIn(iteration - 1)),
      found: listOf('New rows', found),
      duplicates: listOf('Duplicates', duplicates, true),
    };
  }
}

function recursionIn(inquiry: Inquiry, id: number): Recursion | undefined {
  const { found } = occurrencesOf(inquiry, (node) => node.id === id);
  const stage = found.find((each) => each.stage.runs.length > 0)?.stage;
  return stage?.node.kind === 'recursive'
    ? new Recursion(stage.node, stage.runs[0], inquiry.subject)
    : undefined;
}

function partingOf(left: Recursion, right: Recursion): number | undefined {
  const shared = left.node.columns.filter((column) => right.node.columns.includes(column));
  const textOf = (rows: readonly Row[]): string =>
    rows
      .map((row) =>
        JSON.stringify(shared.map((column) => formatValue(valueOf(row, column), column.type))),
      )
      .sort()
      .join();
  for (let i = 0; i <= Math.max(left.last, right.last); i++) {
    if (!left.isSettled(i) || !right.isSettled(i)) return undefined;
    if (textOf(left.foundIn(i)) !== textOf(right.foundIn(i))) return i;
  }
  return undefined;
}

function breaches(
  { node, run }: Recursion,
  nullability: NullabilityAnalysis,
): RecursionView['brokenClaims'] {
  const claimed = node.columns.filter((column) => !nullability.output(node, column).nullable);
  const rows = [...rowsOf([run])];
  const firstBreach = (column: Column): RecursionView['brokenClaims'] => {
    const row = rows.find((each) => valueOf(each, column) === null);
    return row ? [{ iteration: iterationOf(row), column: column.name }] : [];
  };
  return claimed.flatMap(firstBreach).sort((a, b) => a.iteration - b.iteration);
}

/** Without an `iteration`, it shows the one where something goes wrong, or else the first. */
export function recursionView(
  sides: readonly RecursionSide[],
  which: number,
  iteration?: number,
): RecursionView | undefined {
  const all = nodesOf(sides[0].inquiry.subject.plan.root).filter(
    (node) => node.kind === 'recursive',
  );
  const chosen = all.at(which) ?? all.at(0);
  if (!chosen) return undefined;
  const traced = sides.flatMap(({ inquiry, rules }) => {
    const recursion = recursionIn(inquiry, chosen.id);
    const { plan, label } = inquiry.subject;
    return recursion
      ? [{ label, recursion, nullability: new NullabilityAnalysis(plan.root, rules) }]
      : [];
  });
  const partsAt =
    traced.length === 2 ? partingOf(traced[0].recursion, traced[1].recursion) : undefined;
  const brokenClaims = traced.flatMap(({ recursion, nullability }) =>
    breaches(recursion, nullability),
  );
  const horizon =
    Math.max(partsAt ?? Infinity, ...brokenClaims.map((claim) => claim.iteration)) + RUNAWAY_SHOWN;
  const last = Math.max(
    0,
    ...traced.map(({ recursion }) =>
      Math.min(recursion.last, recursion.run.isWhole ? Infinity : horizon),
    ),
  );
  const shown = Math.min(
    last,
    Math.max(0, iteration ?? partsAt ?? brokenClaims.at(0)?.iteration ?? 1),
  );
  const plans = traced.map(({ label, recursion, nullability }): RecursionUnderPlan => ({
    plan: label,
    last: recursion.last,
    hasEnded: recursion.run.isWhole,
    iteration: recursion.at(shown),
    columns: recursion.node.columns.map(({ name }) => name),
    passes: nullability.passesOf(recursion.node).map(({ workTable, term }) => ({
      workTable: workTable.map(({ nullable }) => nullable),
      term: term.map(({ nullable }) => nullable),
    })),
  }));
  return {
    names: all.map(({ name }) => name),
    iteration: shown,
    last,
    plans,
    partsAt,
    brokenClaims,
  };
}
