/** The requests that the page may send to the workers, and their reports. All of it is plain data. */
export type { SearchWorkerApi } from './searchWorker.ts';
export type { EngineApi } from './worker.ts';

// A scenario, its verdict and the explanations.
export type { Span } from './base/error.ts';
export type { Note } from './base/notes.ts';
export type * from './database/report.ts';
export { DIALECT_NAMES as DIALECTS, type DialectName } from './dialects/names.ts';
export type * from './explain/view.ts';
export { groupRepeats, type Fix, type Warning } from './explain/warnings/warning.ts';
export type * from './explain/why/model.ts';
export type { Cell } from './types/type.ts';
export type * from './workbench/report.ts';
export type { Lead } from './workbench/whyApi.ts';

// Bugs and rules.
export type { BugEntry, Evidence } from './bugs/entry.ts';
export type * from './workbench/hypotheses/model.ts';
export type { MarkMatrix, MatrixCase, MatrixCell, MatrixRequest } from './workbench/markMatrix.ts';
export type { ObservedVerdict } from './workbench/observedRows.ts';
export type { Relevance } from './workbench/relevance.ts';
export type { GuardEntry, RuleEntry } from './workbench/ruleCatalogue.ts';

// Users' rules.
export type * from './prove/rules/model.ts';
export type { UserRule } from './userRules/rule.ts';
export type { RuleAnswer } from './workbench/rules/answer.ts';
export type { RuleOutline, RuleReading } from './workbench/rules/outline.ts';

// Comparing, searching, proving, grading and asking real engines.
export type { FoundTable } from './search/search.ts';
export type { PairAnalysis, PairProblem, PairReport, QueryPair } from './workbench/comparison.ts';
export type { ExportSource } from './workbench/exports.ts';
export type { ResultShape } from './workbench/grading/given.ts';
export type * from './workbench/grading/model.ts';
export type * from './workbench/opinions/model.ts';
export type * from './workbench/portability/model.ts';
export type { PrintedVerdict } from './workbench/printedResult.ts';
export type { Find, SearchReport, SearchRequest } from './workbench/searchApi.ts';
export type * from './workbench/solverApi.ts';

// What is typed in, brought in and taken out.
export type { Exported } from './export/exported.ts';
export type { ExportRequest } from './export/index.ts';
export { DIALECT_NAMES, type Dialect } from './export/sql/dialect.ts';
export type { PastedEngine } from './import/paste/engineSigns.ts';
export type { Paste } from './import/paste/index.ts';
export type * from './import/plans/report.ts';
export type { ImportedColumn, ImportQuestion, ImportType } from './import/tables/model.ts';
export type * from './workbench/grid/model.ts';
export type * from './workbench/links/exerciseSchema.ts';
export type * from './workbench/links/linkSchema.ts';
