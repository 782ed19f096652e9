/** What a lesson's content file holds. In its prose, backticks mark code. */
import type { Cell, Exercise, Scenario } from '../../engine/protocol.ts';

/** A change to the lesson's scenario, and what comes of it. */
export interface Experiment {
  readonly ask: string;
  /** Text of the setup, and what replaces it. */
  readonly edit?: readonly [from: string, to: string];
  readonly query?: string;
  readonly outcome: string;
  /** What the query as written then returns. */
  readonly rows: readonly Cell[][];
}

interface LessonExercise extends Omit<Exercise, 'setup'> {
  /** For the tests: a right answer unlike the reference, and a typical wrong one. */
  readonly alsoRight: string;
  readonly mistake: string;
}

export interface Lesson {
  /** As in `#lesson=ID`. */
  readonly id: string;
  readonly title: string;
  /** Numbers in the list of traps in docs/lessons.md. */
  readonly traps: readonly number[];
  readonly intro: string;
  readonly setup: string;
  readonly query: string;
  /** A bug of the gallery to replay. Only such a lesson shows plan trees. */
  readonly bug?: string;
  /** What the query as written returns. */
  readonly rows: readonly Cell[][];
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
  readonly showsTruthTables?: boolean;
  /** Offers to run the query on PostgreSQL, DuckDB and SQLite. */
  readonly runsEngines?: boolean;
}

export function scenarioOf(lesson: Lesson, experiment?: Experiment): Scenario {
  return {
    setup: experiment?.edit ? lesson.setup.replace(...experiment.edit) : lesson.setup,
    query: experiment?.query ?? lesson.query,
    options: lesson.bug ? { bugs: [lesson.bug] } : {},
  };
}

export function exerciseOf({ setup, exercise: { task, hint, answer } }: Lesson): Exercise {
  return { setup, task, hint, answer };
}
