/** Runs the grader so that an answer which never ends can be ended. */
import { runInNewContext } from 'node:vm';
import type { DialectOption } from '../engine/dialects/names.ts';
import { startZ3 } from '../engine/prove/loadZ3.ts';
import type { Z3 } from '../engine/prove/z3.ts';
import { gradeAttempt } from '../engine/workbench/grading/grade.ts';
import type { Grade } from '../engine/workbench/grading/model.ts';
import {
  MOST_SECONDS_AN_ANSWER,
  TOO_SLOW,
  type Grader,
} from '../engine/workbench/homework/marking.ts';

export function createGrader({ dialect }: DialectOption, usesSolver: boolean): Grader {
  let z3: Z3 | undefined;
  return async (exercise, answer) => {
    if (usesSolver) z3 ??= await startZ3();
    const grade = (): Grade => gradeAttempt(exercise, answer, { dialect, z3 });
    try {
      // Only its timeout is wanted, which can end synchronous code.
      return runInNewContext(
        'grade()',
        { grade },
        { timeout: MOST_SECONDS_AN_ANSWER * 1000 },
      ) as Grade;
    } catch (error) {
      // A solver that was cut off in the middle cannot be trusted again.
      z3 = undefined;
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return TOO_SLOW;
      throw error;
    }
  };
}
