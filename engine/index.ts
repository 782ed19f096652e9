/** The library. Whatever is exported here keeps working in every later release. */
import { gallery } from './bugs/index.ts';

export {
  findCounterexample,
  type CounterexampleOptions,
  type CounterexampleResult,
} from './database/counterexample.ts';
export {
  proveEquivalent,
  type Equivalence,
  type EquivalenceOptions,
} from './database/equivalence.ts';
export type { DialectName as Dialect } from './dialects/names.ts';
export type { Warning } from './explain/warnings/warning.ts';
export type { Description } from './workbench/describe.ts';
export { openDatabase, type Database } from './open.ts';
export type {
  WarnedAnalysis as Analysis,
  Options,
  Outcome,
  Result,
  ResultColumn as Column,
} from './database/report.ts';
export { splitScript } from './import/paste/index.ts';
export { importPlan } from './import/plans/index.ts';
export type { ImportedNode, ImportedPlan } from './import/plans/model.ts';
export { importTable } from './import/tables/index.ts';
export { checkRule, type RuleCheck } from './prove/rules/check.ts';
export type { UserRule } from './userRules/rule.ts';
export { SqlError, type Span } from './base/error.ts';
export type { Note } from './base/notes.ts';
export type { Cell } from './types/type.ts';

export const bugs: { id: string; title: string; engine: string; url: string }[] = gallery.map(
  ({ id, title, engine, url }) => ({ id, title, engine, url }),
);
