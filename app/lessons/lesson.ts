/** What a lesson's content file holds. In its prose, backticks mark code. */
import type { Attempt, Cell, DialectName, Exercise, Scenario } from '../../engine/protocol.ts';

type Rows = readonly Cell[][];

/** By an operator's title: the rows that it emits, with its runs where it has several. */
export type RowCounts = Readonly<
  Record<string, number | Readonly<{ count: number; runs: number }>>
>;

/** What the prose says of a scenario, for the tests to check. */
export interface Stated {
  /** What the query as written returns. */
  readonly rows: Rows;
  /** What the optimized plan returns, where a bug or a dropped guard makes it wrong. */
  readonly wrongRows?: Rows;
  /** What it returns in the dialects other than PostgreSQL's. */
  readonly rowsIn?: Readonly<Record<Exclude<DialectName, 'postgres'>, Rows>>;
  readonly rowCounts?: Readonly<{ written?: RowCounts; optimized?: RowCounts }>;
}

/** A change to the lesson's scenario, and what comes of it. */
export interface Experiment extends Stated {
  readonly ask: string;
  /** Text of the setup, and what replaces it. */
  readonly edit?: readonly [from: string, to: string];
  readonly query?: string;
  readonly options?: Scenario['options'];
  readonly outcome: string;
}

/** An exercise of any kind. Without tables of its own, it is over the lesson's. */
type OverLesson<Kind> = Kind extends Exercise ? Omit<Kind, 'setup'> & { setup?: string } : never;

type LessonExercise = OverLesson<Exercise> &
  Readonly<{
    dialect?: DialectName;
    /** For the tests: a right answer unlike any reference, and a typical wrong one. Text is a query. */
    alsoRight: string | Attempt;
    mistake: string | Attempt;
  }>;

export interface Lesson extends Stated {
  /** As in `#lesson=ID`. */
  readonly id: string;
  readonly title: string;
  /** Numbers in the list of traps in docs/teaching.md. */
  readonly traps: readonly number[];
  readonly intro: string;
  readonly setup: string;
  readonly query: string;
  readonly options?: Scenario['options'];
  readonly candidates: Readonly<{
    /** Lists every row that might come back. Its last column is the deciding condition. */
    query: string;
    /** How many of its columns the student sees before the reveal. */
    given: number;
    /** The table whose rows these are, in order, so that each can be asked why. */
    table?: string;
  }>;
  readonly explanation: readonly string[];
  readonly experiments: readonly Experiment[];
  readonly exercise: LessonExercise;
  /** What stands with the result. `engines` offers to run PostgreSQL, DuckDB and SQLite. */
  readonly shows?: 'truth tables' | 'engines' | 'dialects' | 'plans';
}

export function scenarioOf(lesson: Lesson, experiment?: Experiment): Scenario {
  return {
    setup: experiment?.edit ? lesson.setup.replace(...experiment.edit) : lesson.setup,
    query: experiment?.query ?? lesson.query,
    options: { ...lesson.options, ...experiment?.options },
  };
}

export function exerciseOf({ setup, exercise }: Lesson): Exercise {
  return exercise.kind === 'guards' ? exercise : { setup, ...exercise };
}
