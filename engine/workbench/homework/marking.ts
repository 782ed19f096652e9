/** Marks a class. The page and the command differ only in where they run the grader. */
import type { Grade } from '../grading/model.ts';
import type { Attempt, Exercise, ExerciseSet } from '../links/exerciseSchema.ts';
import type { Entry } from './entries.ts';
import { answerTo } from './questions.ts';

/** A backstop for work that no budget counts. It is the one thing in marking that is timed. */
export const MOST_SECONDS_AN_ANSWER = 60;

export const TOO_SLOW: Grade = {
  kind: 'unmarked',
  message: `The check was stopped after ${MOST_SECONDS_AN_ANSWER} seconds.`,
};

export interface Mark {
  readonly answer?: Attempt;
  readonly grade: Grade;
}

export interface MarkedRow extends Omit<Entry, 'attempts'> {
  /** One for each exercise. Absent where the file is not marked. */
  readonly marks?: readonly Mark[];
}

export type Grader = (exercise: Exercise, answer: Attempt) => Promise<Grade>;

const UNSEEN: Grade = {
  kind: 'unmarked',
  message: 'This exercise was added or changed after the student got the set.',
};
const UNANSWERED: Grade = { kind: 'refused', message: 'There is no answer.' };

export function countOf(kind: Grade['kind'], marks: readonly Mark[]): number {
  return marks.filter(({ grade }) => grade.kind === kind).length;
}

/** Grades each distinct answer once, so a marking that was stopped can go on where it was. */
export class Marker {
  private readonly set: ExerciseSet;
  private readonly known = new Map<string, Grade>();

  constructor(set: ExerciseSet) {
    this.set = set;
  }

  /** Never throws: whatever goes wrong with an answer costs only that answer. */
  async mark({ attempts, ...entry }: Entry, grader: Grader): Promise<MarkedRow> {
    if (!attempts) return entry;
    const marks: Mark[] = [];
    for (const [at, attempt] of attempts.entries()) {
      const answer = attempt && answerTo(this.set.exercises[at], attempt);
      if (answer) marks.push({ answer, grade: await this.grade(at, answer, grader) });
      else marks.push({ grade: attempt ? UNANSWERED : UNSEEN });
    }
    return { ...entry, marks };
  }

  private async grade(at: number, answer: Attempt, grader: Grader): Promise<Grade> {
    const key = JSON.stringify([at, answer]);
    try {
      const grade = this.known.get(key) ?? (await grader(this.set.exercises[at], answer));
      this.known.set(key, grade);
      return grade;
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      return { kind: 'unmarked', message: `The check did not finish. ${cause}` };
    }
  }
}
