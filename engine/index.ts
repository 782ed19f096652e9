/** The library. Whatever is exported here keeps working in every later release. */
import { gallery } from './bugs/index.ts';

export {
  findCounterexample,
  type CounterexampleOptions,
  type CounterexampleResult,
} from './database/counterexample.ts';
export type { Dialect } from './database/dialect.ts';
export type { Warning } from './explain/warnings/warning.ts';
export type { Description } from './library/describe.ts';
export { openDatabase, type Database } from './library/open.ts';
export type {
  Analysis,
  Options,
  Outcome,
  Result,
  ResultColumn as Column,
} from './database/report.ts';
export { splitScript } from './formats/paste/index.ts';
export { importPlan } from './formats/plans/index.ts';
export type { ImportedNode, ImportedPlan } from './formats/plans/model.ts';
export { importTable } from './formats/tables/index.ts';
export { SqlError, type Note, type Span } from './base/error.ts';
export type { Cell } from './types/type.ts';

export const bugs: { id: string; title: string; engine: string; url: string }[] = gallery.map(
  ({ id, title, engine, url }) => ({ id, title, engine, url }),
);
