/** What a lesson's content file holds. In its prose, backticks mark code. */
import type { Attempt, Cell, Exercise, Scenario } from '../../engine/protocol.ts';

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

/** An exercise of any kind. Without tables of its own, it is over the lesson's. */
type OverLesson<Kind> = Kind extends Exercise ? Omit<Kind, 'setup'> & { setup?: string } : never;

type LessonExercise = OverLesson<Exercise> &
  Readonly<{
    /** For the tests: a right answer unlike any reference, and a typical wrong one. Text is a query. */
    alsoRight: string | Attempt;
    mistake: string | Attempt;
  }>;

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

export function exerciseOf({ setup, exercise }: Lesson): Exercise {
  return exercise.kind === 'guards' ? exercise : { setup, ...exercise };
}
