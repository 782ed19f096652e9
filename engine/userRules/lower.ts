/** A rule under some conditions, as a setup and two queries. */
import type { Note } from '../base/notes.ts';
import { bindQuery } from '../bind/query.ts';
import type { Plan } from '../plan/node.ts';
import { parseQuery } from '../sql/parse.ts';
import type { Setup } from '../statements/setup.ts';
import { ofKind, type Condition, type Key } from './conditions.ts';
import { addForeignKeys, createFunctions, createTables, isKey } from './declarations.ts';
import {
  fromClause,
  isAggregated,
  lacksType,
  written,
  type Fragment,
  type Substitute,
} from './fragment.ts';
import type { ReadRule } from './read.ts';
import { callablesOf, sqlNames, valuesTableOf, type Scope } from './scope.ts';

export interface Lowered {
  readonly setup: string;
  readonly left: string;
  readonly right: string;
  /** What two queries assume and no table can declare. Where it is not TRUE, they need not agree. */
  readonly premise?: string;
}

interface Instance {
  /** Writes real SQL for the functions and values. Without it, they stay placeholders. */
  readonly substitute?: Substitute;
  readonly inserts?: string;
}

export function parenthesised(sql: string): string {
  return /^[\w."]+$/.test(sql) ? sql : `(${sql})`;
}

function noOrphans(key: Key, parent: Key, scope: Scope): string {
  const qualified = (alias: string, { columns }: Key): string[] =>
    columns.map(({ name }) => `${alias}.${sqlNames([name], scope)}`);
  const [own, referred] = [qualified('child', key), qualified('parent', parent)];
  const isComplete = own.map((column) => `${column} IS NOT NULL`).join(' AND ');
  const matches = own.map((column, i) => `${column} = ${referred[i]}`).join(' AND ');
  const parents = `SELECT 1${fromClause([parent.relation], scope)} parent WHERE ${matches}`;
  return `NOT EXISTS (SELECT 1${fromClause([key.relation], scope)} child WHERE ${isComplete} AND NOT EXISTS (${parents}))`;
}

function premisesOf(
  rule: ReadRule,
  conditions: readonly Condition[],
  substitute: Substitute,
): string[] {
  return conditions.flatMap((condition) => {
    if (condition.kind === 'sql') {
      const { fragment, over } = condition;
      const sql = written(fragment, substitute);
      if (over.length === 0) return sql;
      return `NOT EXISTS (SELECT 1${fromClause(over, rule)} WHERE (${sql}) IS NOT TRUE)`;
    }
    if (condition.kind === 'references') {
      const { key, parent } = condition;
      return isKey(parent, conditions) ? [] : noOrphans(key, parent, rule);
    }
    if (condition.kind !== 'never null' || condition.relation) return [];
    const callable = callablesOf(rule).find(({ name }) => name === condition.value.name);
    const use = callable && { start: 0, end: 0, callable, args: [], needsArguments: false };
    return use ? `${substitute(use, [])} IS NOT NULL` : [];
  });
}

/** Each row shows its values beside the result, so that only like rows are compared. */
function selecting(sql: string, side: Fragment, rule: ReadRule, isTested: boolean): string {
  const { type, values } = rule;
  const typed = lacksType(side) && type ? `CAST(${sql} AS ${type.name})` : sql;
  const result = isTested ? `${parenthesised(typed)} IS TRUE` : typed;
  const shown = isAggregated(side) ? [] : values.map(({ name }) => sqlNames([name], rule));
  const table = valuesTableOf(rule);
  return `SELECT ${[...shown, `${result} AS result`].join(', ')}${fromClause(table ? [table] : [], rule)}`;
}

export function lower(
  rule: ReadRule,
  conditions: readonly Condition[],
  instance: Instance = {},
): Lowered {
  const called: Substitute = ({ callable }, args) =>
    `${sqlNames([callable.routine], rule)}(${args.join(', ')})`;
  const { substitute = called, inserts } = instance;
  // The foreign keys come last, so that the rows may come in any order.
  const setup = [
    ...createTables(conditions, rule),
    ...(instance.substitute ? [] : createFunctions(conditions, rule)),
    ...(inserts ? [inserts] : []),
    ...addForeignKeys(conditions, rule),
  ].join('\n');
  const premises = premisesOf(rule, conditions, substitute);
  const premise = premises.length > 1 ? premises.map(parenthesised).join(' AND ') : premises.at(0);
  const isTested = ofKind(conditions, 'unknown as false').length > 0;
  const [left, right] = [rule.from, rule.to].map((side) => {
    const sql = written(side, substitute);
    if (rule.isOfQueries) return sql;
    return (
      selecting(sql, side, rule, isTested) + (premise === undefined ? '' : ` WHERE ${premise}`)
    );
  });
  return { setup, left, right, premise: rule.isOfQueries ? premise : undefined };
}

/** With a premise, the plan has no rows where that is not TRUE, and keeps its order elsewhere. */
export function planUnder({ schema }: Setup, query: string, premise?: string): Plan {
  // They tell the prover of any clause that a plan leaves out.
  const notes: Note[] = [];
  const bind = (sql: string, firstId?: number): Plan => {
    const syntax = parseQuery(sql, notes, schema.dialect.grammar);
    return { ...bindQuery(syntax, schema, { notes, firstId }), notes };
  };
  const plan = bind(query);
  if (premise === undefined) return plan;
  const { root, nextId } = bind(`SELECT 1 WHERE ${premise}`, plan.nextId);
  if (root.kind !== 'project' || root.input.kind !== 'filter') {
    throw new Error('A premise is a filter.');
  }
  return { ...plan, root: { ...root.input, input: plan.root }, nextId };
}
