/** A piece of a rule's SQL: a side or a condition. It is bound once, and written out many times. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { counted } from '../base/wording.ts';
import { bindQuery } from '../bind/query.ts';
import type { Schema } from '../catalog/schema.ts';
import { isAggregateName } from '../functions/index.ts';
import { isUntyped, type Expr } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { opaquePartsOf, parametersOf } from '../plan/opaqueParts.ts';
import { inputsOf, nodesOf, partsIn } from '../plan/traverse.ts';
import { callOf } from '../sql/expressions/build.ts';
import { parseQuery } from '../sql/parse.ts';
import { createParser } from '../sql/parser.ts';
import { mapSyntax } from '../sql/rewrite.ts';
import type { Call, Query } from '../sql/syntax.ts';
import { syntaxParts, type SyntaxNode } from '../sql/walk.ts';
import { findCast } from '../types/casts.ts';
import type { SqlType } from '../types/type.ts';
import { mistake } from './rule.ts';
import { callablesOf, sqlNames, type Callable, type Scope } from './scope.ts';

interface Argument extends Span {
  readonly needsCast: boolean;
}

/** A place where a function is called, or where a value stands in a query. */
export interface Use extends Span {
  readonly callable: Callable;
  readonly args: readonly Argument[];
  /** It holds an aggregate or stands in one, so leaving out an argument could change the grouping. */
  readonly needsArguments: boolean;
}

/** Its own span is the user's part of `query`. */
export interface Fragment extends Span {
  /** The query that holds it, which all its spans point into. */
  readonly query: string;
  readonly plan: Plan;
  /** Outermost first. */
  readonly uses: readonly Use[];
}

function withValuesCalled(query: Query, scope: Scope): Query {
  const values = callablesOf(scope).filter(({ isValue }) => isValue);
  return mapSyntax(query, (part) => {
    const node = part as SyntaxNode;
    if (node.kind !== 'name' || node.parts.length > 1) return part;
    const [{ text, span }] = node.parts;
    const value = values.find(({ name }) => name === text);
    if (!value) return part;
    const owner = scope.relations.find(({ columns }) => columns.some(({ name }) => name === text));
    if (owner) {
      throw mistake(
        `${text} is both a value and a column of ${owner.name}. Rename one of them.`,
        span,
      );
    }
    return callOf(value.routine, [], span);
  }) as Query;
}

/** From the tokens, since the span of an expression may leave out parentheses at its ends. */
function extentOf({ name }: Call, query: string, { grammar }: Scope): Span & { args: Span[] } {
  const p = createParser(query, [], name.span.end, grammar);
  const argument = (): Span => {
    const { start } = p.token;
    while (!p.atAny(',', ')')) p.skip();
    return p.spanFrom(start);
  };
  const args = !p.at('(') || p.accept('(', ')') ? [] : p.parenthesisedList(argument);
  return { ...p.spanFrom(name.span.start), args };
}

function needsCast(arg: Expr, param: SqlType, { name }: Callable): boolean {
  if (arg.type === param) return false;
  const isConvertible =
    arg.type.category === param.category && findCast(arg.type, param, 'assignment');
  if (arg.kind === 'literal' || isConvertible) return true;
  throw mistake(`${name} takes ${param.name} here, and this is ${arg.type.name}.`, arg.span);
}

function usesIn(syntax: Query, query: string, plan: Plan, scope: Scope): Use[] {
  const calls = syntaxParts(syntax).filter((part) => part.kind === 'call');
  const bound = partsIn(nodesOf(plan.root)).filter((part) => part.kind === 'call');
  const aggregates = calls.filter(({ name, over }) => over ?? isAggregateName(name.text));
  const callables = callablesOf(scope);
  const uses = calls.flatMap((call): Use[] => {
    const callable = callables.find(({ routine }) => routine === call.name.text);
    if (!callable) return [];
    const { name, params } = callable;
    if (call.args.length !== params.length || call.over || call.star || call.distinct) {
      throw mistake(
        `${name} is a plain function of ${counted(params.length, 'argument')}.`,
        call.span,
      );
    }
    const { start, end, args } = extentOf(call, query, scope);
    const typed = bound.find(({ fn, span }) => fn.name === name && span?.start === call.span.start);
    return [
      {
        start,
        end,
        callable,
        args: args.map((span, i) => ({
          ...span,
          needsCast: typed !== undefined && needsCast(typed.args[i], params[i], callable),
        })),
        needsArguments: aggregates.some(({ span }) => span.start < end && start < span.end),
      },
    ];
  });
  return uses.sort((a, b) => a.start - b.start);
}

function refuseUndeclared({ root }: Plan, query: string, uses: readonly Use[], scope: Scope): void {
  const [parameter] = parametersOf(root);
  if (parameter) {
    throw mistake('A rule has no parameters. Declare a value under "given".', parameter.span);
  }
  const stranger = opaquePartsOf(root).find(
    ({ mayAggregate, span }) => mayAggregate && !uses.some(({ start }) => start === span?.start),
  );
  if (!stranger?.span) return;
  const { text } = createParser(query, [], stranger.span.start, scope.grammar).token;
  const hint = didYouMean(
    text,
    scope.functions.map(({ name }) => name),
  );
  const advice = `To mean any function, declare it under "given", as in "${text}(integer) boolean".`;
  throw mistake(`${stranger.message}${hint} ${advice}`, stranger.span);
}

interface Surroundings {
  readonly before: string;
  readonly after: string;
}

/** Binds a span of a text within a query. An error's span is in the text. */
export function bindFragment(
  text: string,
  own: Span,
  { before, after }: Surroundings,
  scope: Scope,
  schema: Schema,
): Fragment {
  const query = before + text.slice(own.start, own.end) + after;
  try {
    const syntax = withValuesCalled(parseQuery(query, [], scope.grammar), scope);
    const plan = bindQuery(syntax, schema, { notes: [], keepUnknown: !scope.isOfQueries });
    const uses = usesIn(syntax, query, plan, scope);
    refuseUndeclared(plan, query, uses, scope);
    return { query, start: before.length, end: query.length - after.length, plan, uses };
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    const inText = (offset: number): number =>
      Math.min(Math.max(offset - before.length + own.start, own.start), own.end);
    const { start, end } = error.span ?? { start: 0, end: query.length };
    error.span = { start: inText(start), end: inText(end) };
    if (error.code === 'unknown-column') {
      error.message += ' A value is declared under "given", as in "x integer".';
    }
    throw error;
  }
}

export function fromClause(tables: readonly { name: string }[], scope: Scope): string {
  const names = tables.map(({ name }) => name);
  return names.length > 0 ? ` FROM ${sqlNames(names, scope)}` : '';
}

/** Of an expression that reads one row at a time. */
export function expressionOf({ plan: { root } }: Fragment): Expr | undefined {
  const isRowWise = nodesOf(root).length === 2;
  return isRowWise && root.kind === 'project' ? root.outputs[0].expr : undefined;
}

/** Whether an expression has an aggregate outside its subqueries. */
export function isAggregated({ plan }: Fragment): boolean {
  const aggregates = (node: PlanNode): boolean =>
    node.kind === 'aggregate' || inputsOf(node).some(aggregates);
  return aggregates(plan.root);
}

/** A bare NULL or string, which takes its type from the other side. */
export function lacksType(fragment: Fragment): boolean {
  const expr = expressionOf(fragment);
  return expr !== undefined && isUntyped(expr);
}

export type Substitute = (use: Use, args: readonly string[]) => string;

/** The user's text, with something else at each use. */
export function written(fragment: Fragment, substitute: Substitute, part: Span = fragment): string {
  let sql = '';
  let done = part.start;
  for (const use of fragment.uses) {
    if (use.start < done || use.end > part.end) continue;
    const args = use.args.map((arg, i) => {
      const inner = written(fragment, substitute, arg);
      return arg.needsCast ? `CAST(${inner} AS ${use.callable.params[i].name})` : inner;
    });
    sql += fragment.query.slice(done, use.start) + substitute(use, args);
    done = use.end;
  }
  return sql + fragment.query.slice(done, part.end);
}
