/** An exercise's tables, and the queries that are planned and run over them. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { outcomeOf } from '../../database/analysis.ts';
import { planOf } from '../../database/counterexample.ts';
import { clockFor, withinStack } from '../../database/prepare.ts';
import type { DialectName } from '../../dialects/names.ts';
import { budgetFor } from '../../execute/budget.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Clock } from '../../functions/clock.ts';
import { compileAnswer, type Answer } from '../../judge/answer.ts';
import { compileDoubts } from '../../judge/unspecifiedOrder.ts';
import type { Plan } from '../../plan/node.ts';
import type { Finding } from '../../search/search.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { refilled } from '../grid/refill.ts';
import type { Breakage, ShownResult } from './model.ts';

const MOST_SHOWN_ROWS = 20;

/** The exercise is at fault, and the student is not. The message is for the lecturer. */
export class ExerciseFault extends Error {
  override readonly name = 'ExerciseFault';
}

/** Does the lecturer's part of the work, in which an SqlError is the exercise's fault. */
export function lecturers<T>(complaint: string, work: () => T): T {
  const outcome = orSqlError(() => withinStack(work));
  if (outcome instanceof SqlError) throw new ExerciseFault(`${complaint} ${outcome.message}`);
  return outcome;
}

export function answerOn({ data }: Setup, plan: Plan): Answer {
  return compileAnswer(plan)(data, budgetFor(data));
}

export function shownResult(name: string, plan: Plan, answer: Answer): ShownResult {
  const rows = answer.error ? [] : answer.rows;
  const first = { ...answer, rows: rows.slice(0, MOST_SHOWN_ROWS) };
  const outcome = outcomeOf(plan, SOUND_RULES.conservative, first);
  return {
    name,
    columns: outcome.columns,
    rows: outcome.rows,
    omitted: rows.length - first.rows.length,
    failure: outcome.message,
  };
}

export class Subject {
  readonly setup: Setup;
  /** All queries share it, or `now()` would part them. */
  readonly clock: Clock;
  readonly dialect: DialectName | undefined;

  /** Throws ExerciseFault. */
  constructor(text: string, dialect: DialectName | undefined) {
    this.dialect = dialect;
    this.setup = lecturers('The tables do not load.', () => runSetup(text, { dialect }));
    this.clock = clockFor(this.setup, undefined);
  }

  /** Throws SqlError. */
  plan(sql: string): Plan {
    return planOf(this.setup, sql, { clock: this.clock });
  }

  /** One of the exercise's own queries, which has to run on its rows. Throws ExerciseFault. */
  given(name: string, sql: string): { plan: Plan; answer: Answer } {
    return lecturers(`${name} does not run.`, () => {
      const plan = this.plan(sql);
      const answer = answerOn(this.setup, plan);
      if (answer.error) throw answer.error;
      return { plan, answer };
    });
  }

  /** What keeps the plan's rows on the exercise's data from being the only right ones. */
  openEnd(plan: Plan): string | undefined {
    if (this.clock.reading !== undefined) return 'the time of day';
    const { data } = this.setup;
    return compileDoubts(plan)(data, budgetFor(data)).at(0)?.reason;
  }

  /** The same tables with other rows. Throws SqlError. */
  holding(inserts: string): Setup {
    const text = refilled(this.setup.text, this.setup, { inserts });
    return runSetup(text, { dialect: this.dialect });
  }

  /** A find, with what each of the named plans returns on it. */
  breakage(message: string, { tables, inserts }: Finding, plans: Record<string, Plan>): Breakage {
    const setup = this.holding(inserts);
    const results = Object.entries(plans).map(([name, plan]) =>
      shownResult(name, plan, answerOn(setup, plan)),
    );
    return { kind: 'broken', message, tables, inserts, setup: setup.text, results };
  }
}
