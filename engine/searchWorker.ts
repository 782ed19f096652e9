/** The search has a worker of its own, so that it never holds up a verdict. */
import { expose } from 'comlink';
import { faultOf, gradeQuery } from './workbench/grade.ts';
import { createSearchApi } from './workbench/searchApi.ts';

const api = { ...createSearchApi(), faultOf, gradeQuery, ping(): void {} };

export type SearchWorkerApi = typeof api;

expose(api);
