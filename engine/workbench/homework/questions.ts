/** What a student is asked, what they answer, and how either is known again. */
import type {
  Attempt,
  Construct,
  ExerciseKind,
  ExerciseSet,
  Homework,
  PosedExercise,
} from '../links/exerciseSchema.ts';

export const CONSTRUCT_NAMES: Record<Construct, string> = {
  subquery: 'a subquery',
  with: 'WITH',
  recursion: 'recursion',
  join: 'a join',
  'outer-join': 'an outer join',
  in: 'IN',
  exists: 'EXISTS',
  'any-or-all': 'ANY or ALL',
  aggregate: 'an aggregate',
  'group-by': 'GROUP BY',
  having: 'HAVING',
  window: 'a window function',
  distinct: 'DISTINCT',
  'set-operation': 'a set operation',
  limit: 'LIMIT',
  case: 'CASE',
  coalesce: 'COALESCE',
  or: 'OR',
};

const ANSWER_FIELDS = {
  query: 'query',
  data: 'setup',
  rows: 'rows',
  nullable: 'nullable',
  guards: 'guards',
} as const satisfies Record<ExerciseKind, keyof Attempt>;

export function kindOf({ kind }: PosedExercise): ExerciseKind {
  return kind ?? 'query';
}

/** Only what answers this question. Nothing, where the student has given no answer. */
export function answerTo(question: PosedExercise, attempt: Attempt): Attempt | undefined {
  const field = ANSWER_FIELDS[kindOf(question)];
  const given = attempt[field];
  const isBlank = given === undefined || (typeof given === 'string' && given.trim() === '');
  const isUntouched = question.kind === 'data' && given === question.setup;
  return isBlank || isUntouched ? undefined : { [field]: given };
}

/** A list that was typed one item a line, without its blank lines and its repeats. */
export function filledLines(lines: readonly string[]): string[] {
  return [...new Set(lines.map((line) => line.trim()))].filter((line) => line !== '');
}

/** FNV-1a. It tells things apart, and keeps no secret. */
export function hashOf(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

function substanceOf(question: PosedExercise): unknown[] {
  switch (question.kind) {
    case undefined: {
      const { setup, requires = [], forbids = [] } = question;
      return [setup, requires.toSorted(), forbids.toSorted()];
    }
    case 'data':
      return [question.setup, question.left, question.right];
    case 'rows':
    case 'nullable':
      return [question.setup, question.query];
    case 'guards':
      return [
        filledLines(question.given),
        question.from,
        question.to,
        filledLines(question.choices).sort(),
      ];
  }
}

/**
 * Hand-ins name an exercise by this, so it may never change. It leaves out the hint and the
 * reference answer, which a lecturer may mend after the homework has gone out.
 */
export function keyOf(question: PosedExercise, dialect: string | undefined): string {
  return hashOf([kindOf(question), dialect ?? '', question.task, ...substanceOf(question)]);
}

export function keysOf({ exercises, dialect }: ExerciseSet | Homework): string[] {
  const questions: readonly PosedExercise[] = exercises;
  return questions.map((question) => keyOf(question, dialect));
}
