/** The search has a worker of its own, so that it never holds up a verdict. */
import { expose } from 'comlink';
import { fillTables } from './workbench/fill.ts';
import { pairResults, resultShape } from './workbench/grading/given.ts';
import { gradeAttempt, reviewExercise } from './workbench/grading/grade.ts';
import { homeworkOf, previewQuery } from './workbench/grading/visibleRows.ts';
import { createInquirer } from './workbench/hypotheses/index.ts';
import { sendingEdits } from './workbench/longTexts.ts';
import { answerRule } from './workbench/rules/answer.ts';
import { createSearchApi } from './workbench/searchApi.ts';

const api = {
  ...createSearchApi(),
  answerRule,
  fillTables,
  gradeAttempt,
  homeworkOf,
  inquire: createInquirer(),
  pairResults,
  previewQuery,
  resultShape,
  reviewExercise,
  ping(): void {},
};

export type SearchWorkerApi = typeof api;

expose(api, sendingEdits(globalThis));
