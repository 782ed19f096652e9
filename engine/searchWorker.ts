/** The search has a worker of its own, so that it never holds up a verdict. */
import { expose } from 'comlink';
import { fillTables } from './workbench/fill.ts';
import { faultOf, gradeQuery } from './workbench/grade.ts';
import { createInquirer } from './workbench/hypotheses/index.ts';
import { answerRule } from './workbench/rules/answer.ts';
import { createSearchApi } from './workbench/searchApi.ts';

const api = {
  ...createSearchApi(),
  answerRule,
  faultOf,
  fillTables,
  gradeQuery,
  inquire: createInquirer(),
  ping(): void {},
};

export type SearchWorkerApi = typeof api;

expose(api);
