/** The search has a worker of its own, so that it never holds up a verdict. */
import { expose } from 'comlink';
import { fillTables } from './workbench/fill.ts';
import { faultOf, gradeQuery } from './workbench/grading/query.ts';
import { createSearchApi } from './workbench/searchApi.ts';

const api = { ...createSearchApi(), faultOf, fillTables, gradeQuery, ping(): void {} };

export type SearchWorkerApi = typeof api;

expose(api);
