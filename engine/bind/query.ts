/** Syntax to plan: the plan as written, with subqueries still expressions. */
import { located, SqlError, type Span, unlessFailing } from '../base/error.ts';
import { noteKey } from '../base/noteKey.ts';
import { noteAt, type Note, type Remark } from '../base/notes.ts';
import { checkLimit } from '../base/limits.ts';
import { parameterValues } from '../base/parameters.ts';
import type { Schema } from '../catalog/schema.ts';
import { Clock } from '../functions/clock.ts';
import { NO_DIALECT } from '../dialects/postgres.ts';
import { readsOf } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { Ids } from '../plan/ids.ts';
import { checkPlan } from '../plan/invariants.ts';
import type { NamedQuery, Plan, PlanNode } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { mapChildren, nodesOf } from '../plan/traverse.ts';
import type { Expression, Query } from '../sql/syntax.ts';
import { changesIn, syntaxParts, type SyntaxNode } from '../sql/walk.ts';
import type { Cell } from '../types/type.ts';
import { findRetypedNull } from './bareNulls.ts';
import { bindBody } from './body.ts';
import { bindChange } from './changes.ts';
import { withCommonTables } from './commonTables.ts';
import type { Binder, Bound, Env } from './context.ts';
import { held } from './conversions.ts';
import { bindExpression } from './expression.ts';
import { bindLimit, bindOuterOrder } from './ordering.ts';
import { withSharedOperands } from './repeats.ts';
import { withSettledTypes } from './reshape.ts';
import { bindSelect } from './select.ts';
import { withRangesNamed } from './sparkRange.ts';

export interface BindOptions {
  readonly notes: Note[];
  /** Leaves the type of a bare NULL or string output open, for INSERT ... SELECT. */
  readonly keepUnknown?: boolean;
  /** For a plan that will become a part of another, whose ids end here. */
  readonly firstId?: number;
  /** In place of the schema's. */
  readonly clock?: Clock;
  readonly parameters?: Readonly<Record<string, Cell>>;
}

const isRange = (part: SyntaxNode): boolean =>
  part.kind === 'function' && part.call.name.text === 'range';

class QueryBinder implements Binder {
  readonly schema: Schema;
  readonly ids: Ids;
  readonly namedQueries: NamedQuery[] = [];
  refusal?: SqlError;
  readonly clock: Clock | undefined;
  readonly parameters: ReadonlyMap<string, Cell>;
  private readonly options: BindOptions;
  private readonly noted: Set<string>;
  private depth = 0;
  size = 0;
  private queries = 0;

  constructor(schema: Schema, options: BindOptions) {
    this.schema = schema;
    this.options = options;
    this.noted = new Set(options.notes.map(noteKey));
    this.clock = options.clock ?? schema.clock;
    this.ids = new Ids(options.firstId ?? 1);
    this.parameters = parameterValues(options.parameters);
  }

  /** PostgreSQL is the reference, so a `#` is its operator wherever it would take the query. */
  private asXor({ query, span }: NonNullable<Query['xorReading']>, env: Env): Bound | undefined {
    const trial = new QueryBinder(this.schema, { ...this.options, notes: [] });
    const tried = unlessFailing(() => trial.query(query(), { ...env, binder: trial }));
    if (!tried || opaquePartsOf(tried.root).some(({ kind }) => kind !== 'unsupported')) {
      return undefined;
    }
    const { notes } = this.options;
    const guess = notes.findIndex(({ code }) => code === 'hash-as-comment');
    if (guess >= 0) notes.splice(guess, 1);
    this.note(span, 'hash-as-xor');
    return this.query(query(), env);
  }

  private get outermost(): Env {
    return { binder: this, dialect: this.schema.dialect, commonTables: [], barriers: [] };
  }

  statement(query: Query): Bound {
    const mayBeSpark = !this.schema.dialect.name && syntaxParts(query).some(isRange);
    return this.query(mayBeSpark ? withRangesNamed(query, this) : query, this.outermost);
  }

  reach(query: Query): number {
    const trial = new QueryBinder(this.schema, { ...this.options, notes: [] });
    trial.depth = this.depth;
    return unlessFailing(() => trial.query(query, trial.outermost)) ? Infinity : trial.size;
  }

  query(query: Query, env: Env): Bound {
    const asXor = query.xorReading && this.asXor(query.xorReading, env);
    if (asXor) return asXor;
    // Views and CTEs nest and multiply in ways that the parser cannot see.
    checkLimit('nesting', ++this.depth, query.span);
    // Most queries make an operator or more, so this ends a runaway before the plan is counted.
    checkLimit('planOperators', ++this.queries / 2, query.span);
    try {
      return withCommonTables(query, env, (inner) => {
        const { body, orderBy, limit } = query;
        if (body.kind === 'select' && body.change) return bindChange(body, body.change, inner);
        const ordered =
          body.kind === 'select'
            ? bindSelect(body, orderBy, inner)
            : bindOuterOrder(bindBody(body, inner), query, inner);
        return bindLimit(ordered, limit, inner);
      });
    } finally {
      this.depth--;
    }
  }

  named(label: Omit<NamedQuery, 'firstId' | 'endId'>, bindIt: () => Bound): Bound {
    const firstId = this.ids.next;
    const bound = bindIt();
    this.namedQueries.push({ ...label, firstId, endId: this.ids.next });
    return bound;
  }

  expression(expression: Expression, env: Env): Expr {
    checkLimit('planSize', ++this.size, expression.span);
    try {
      const { dialect } = env;
      const lowered = dialect.rewrite?.(expression) ?? expression;
      return held(
        withSharedOperands(lowered, env, (inner) => bindExpression(lowered, inner)),
        dialect,
      );
    } catch (error) {
      throw located(error, expression.span);
    }
  }

  refuseRun(unknown: string, span: Span): void {
    const message = `This statement is analysed but not run, because we cannot tell ${unknown}.`;
    this.refusal ??= new SqlError('unsupported', message, span);
  }

  note(span: Span, ...remark: Remark): void {
    const note = noteAt(span, ...remark);
    if (this.schema.dialect.grammar?.ownReadings.has(note.code)) return;
    const key = noteKey(note);
    if (!this.noted.has(key)) this.options.notes.push(note);
    this.noted.add(key);
  }
}

/** A scan lists only the columns that the query mentions, which keeps wide tables drawable. */
function withNarrowScans(node: PlanNode, mentioned: ReadonlySet<Column>): PlanNode {
  if (node.kind !== 'scan') return mapChildren(node, (child) => withNarrowScans(child, mentioned));
  const positions = node.positions.filter((_, i) => mentioned.has(node.columns[i]));
  return { ...node, positions, columns: node.columns.filter((column) => mentioned.has(column)) };
}

export function bindQuery(query: Query, schema: Schema, options: BindOptions): Plan {
  const binder = new QueryBinder(schema, options);
  const { dialect } = schema;
  const open = binder.statement(query);
  // A bare NULL in the result itself is text in every dialect.
  const {
    root,
    columns,
    orderedBy = [],
  } = options.keepUnknown ? open : withSettledTypes(open, { binder, dialect: NO_DIALECT });
  const clash = changesIn(query).at(1);
  if (clash) binder.refuseRun('how its changes affect each other', clash.span);
  const nodes = nodesOf(root);
  checkLimit('planOperators', nodes.length, query.span);
  const retyped = dialect.name ? undefined : findRetypedNull(nodes);
  if (retyped) binder.note(retyped.span ?? query.span, 'bare-null');
  const mentioned = new Set(nodes.flatMap(readsOf));
  const plan = {
    root: withNarrowScans(root, mentioned),
    columns,
    orderedBy,
    nextId: binder.ids.next,
    namedQueries: binder.namedQueries,
    refusal: binder.refusal,
    resultText: dialect.types.resultText,
  };
  checkPlan(plan, 'The binder');
  return plan;
}
