/** One question's access to a plan: its trace, those of its subqueries, and the executor itself. */
import { recovering } from '../../base/error.ts';
import type { Data } from '../../catalog/schema.ts';
import type { Budget } from '../../execute/budget.ts';
import type { Compiler } from '../../execute/compiler.ts';
import { openCompiler } from '../../execute/run.ts';
import type { Answer } from '../../judge/answer.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { columnsIn, outerColumnsOf } from '../../plan/columns.ts';
import type { Expr, Subquery } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { Plan, Relation } from '../../plan/node.ts';
import type { Value } from '../../types/type.ts';
import { recordTrace, type Trace } from '../trace/record.ts';
import { load } from '../trace/rows.ts';
import type { Scope } from '../trace/stage.ts';
import type { TruthName } from './model.ts';

/** A plan to ask about. */
export interface Subject {
  /** As in "As written". */
  readonly label: string;
  /** Within a sentence, as in "the query as written". */
  readonly name: string;
  readonly plan: Plan;
  /** Whether its filters are still the query's own WHERE, HAVING and QUALIFY. */
  readonly isWritten: boolean;
  /** What its plain run gave. */
  readonly answer?: Answer;
  readonly data: Data;
  readonly budget: Budget;
}

/** Enough for both plans and the two of a step, with a few subqueries. */
const TRACES_KEPT = 8;
/** An explanation evaluates a condition once for each level of its tree. */
const LEEWAY = 4;

const recentTraces = new WeakMap<Data, Map<Relation, Trace>>();

function remembered(relation: Relation, data: Data, record: () => Trace): Trace {
  const recent = recentTraces.get(data) ?? new Map<Relation, Trace>();
  recentTraces.set(data, recent);
  const trace = recent.get(relation) ?? record();
  recent.delete(relation);
  recent.set(relation, trace);
  for (const old of [...recent.keys()].slice(0, -TRACES_KEPT)) recent.delete(old);
  return trace;
}

export function truthName(value: Value): TruthName {
  if (value === null) return 'UNKNOWN';
  return value === true ? 'TRUE' : 'FALSE';
}

export class Inquiry {
  readonly subject: Subject;
  readonly trace: Trace;
  /** The rows recorded and expressions evaluated so far, for those who must stop in time. */
  effort = 0;
  private readonly compiler: Compiler;
  private readonly evaluatorOf = memoized((expr: Expr) => {
    const evaluate = recovering<[], Value | undefined>(this.compiler.value(expr), undefined);
    const columns = columnsIn(expr);
    return (scope: Scope) => {
      load(this.compiler, columns, scope);
      return evaluate();
    };
  });
  private readonly testsOf = memoized((condition: Expr) =>
    conjunctsOf(condition).map(this.evaluatorOf),
  );

  constructor(subject: Subject) {
    const { plan, data, budget, answer } = subject;
    const mostRows = answer?.status === 'stopped' ? answer.rows.length + 1 : undefined;
    this.subject = subject;
    this.trace = remembered(plan, data, () => recordTrace(plan, { data, budget, mostRows }));
    this.compiler = openCompiler(data, { ...budget, work: budget.work * LEEWAY });
  }

  /** The subquery's run for one outer row. */
  traceOf({ query }: Subquery, outer: Scope): Trace {
    const { data, budget } = this.subject;
    if (outerColumnsOf(query.root).length === 0) {
      return remembered(query, data, () => recordTrace(query, { data, budget }));
    }
    const trace = recordTrace(query, { data, budget, outer });
    for (const table of data.values()) this.effort += table.rowCount;
    return trace;
  }

  /** Nothing, for a part that fails by itself. The run may well have had no need of it. */
  evaluate(expr: Expr, scope: Scope): Value | undefined {
    this.effort++;
    return this.evaluatorOf(expr)(scope);
  }

  /** As a filter does it: a conjunct that fails does not count once another has ruled the row out. */
  test(condition: Expr, scope: Scope): TruthName | undefined {
    this.effort++;
    let truth: TruthName | undefined = 'TRUE';
    for (const conjunct of this.testsOf(condition)) {
      const value = conjunct(scope);
      if (value === false) return 'FALSE';
      if (value === null) truth = 'UNKNOWN';
      else if (value === undefined && truth === 'TRUE') truth = undefined;
    }
    return truth;
  }
}
