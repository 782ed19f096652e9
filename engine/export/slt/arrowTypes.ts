/** The types that DataFusion gives a query's columns, as far as its runner shows them. */
import type { Span } from '../../base/error.ts';
import type { Column, Expr, Literal } from '../../plan/expression.ts';
import type { Plan, PlanNode, Relation, Scan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { Query } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';
import {
  BIGINT,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  TEXT,
  TIMESTAMP,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { Numeric } from '../../types/numeric.ts';
import type { SqlType } from '../../types/type.ts';
import { storageFor } from '../sql/storage.ts';

/** The nearest type of ours. That of a bare NULL is unknown, and a decimal has `places`. */
export interface ArrowType {
  readonly type: SqlType;
  readonly places?: number;
}

/** What a division or an average adds to a decimal's places. */
const EXTRA_PLACES = 4;
const PLACES_OF_BARE_NUMERIC = 10;

/** These have the type of their arguments. */
const PASSING = wordSet(`+ - % abs sum min max any_value greatest least nullif lag lead first_value
  last_value nth_value`);

const decimal = (places: number): ArrowType => ({ type: NUMERIC, places });
const isWhole = ({ type }: ArrowType): boolean => type === INTEGER || type === BIGINT;

/** Where PostgreSQL calculates in NUMERIC without being told to, DataFusion does in floats. */
function usual(type: SqlType): ArrowType {
  return { type: type === NUMERIC ? DOUBLE : type };
}

/** What these meet as, where they meet as `ours` here. */
function common(all: readonly ArrowType[], ours: SqlType): ArrowType {
  const typed = all.filter(({ type }) => type !== UNKNOWN_TYPE);
  if (typed.length === 0) return { type: ours === TEXT ? UNKNOWN_TYPE : ours };
  if (typed.every(isWhole)) return { type: BIGINT };
  if (typed.every((each) => each.places !== undefined || isWhole(each))) {
    return decimal(Math.max(...typed.map(({ places = 0 }) => places)));
  }
  return typed.every(({ type }) => type === typed[0].type) ? typed[0] : usual(ours);
}

function ofNumericCall(name: string, args: readonly ArrowType[]): ArrowType {
  const shared = common(args, NUMERIC);
  if (PASSING.has(name) || (isWhole(shared) && (name === '*' || name === '/'))) return shared;
  if (shared.places === undefined) return usual(NUMERIC);
  const [first, second] = args.map(({ places = 0 }) => places);
  if (name === '*') return decimal(first + second);
  return name === '/' || name === 'avg' ? decimal(first + EXTRA_PLACES) : usual(NUMERIC);
}

function ofCast({ base, scale }: SqlType): ArrowType {
  return base === NUMERIC ? decimal(scale ?? PLACES_OF_BARE_NUMERIC) : { type: base };
}

const spanKey = (span: Span | undefined): string => `${span?.start}-${span?.end}`;

class ArrowTyping {
  private readonly setup: Setup;
  /** The binder turns a cast of a literal into a literal. */
  private readonly writtenCasts: ReadonlySet<string>;
  private readonly known = new Map<Column, ArrowType>();
  private readonly sources = new Map<Column, () => ArrowType>();

  constructor(query: Query, plan: Plan, setup: Setup) {
    this.setup = setup;
    const casts = syntaxParts(query).filter(({ kind }) => kind === 'cast');
    this.writtenCasts = new Set(casts.map(({ span }) => spanKey(span)));
    for (const node of nodesOf(plan.root)) this.define(node);
  }

  ofColumn(column: Column): ArrowType {
    const type = this.known.get(column) ?? this.sources.get(column)?.() ?? usual(column.type);
    this.known.set(column, type);
    return type;
  }

  private define(node: PlanNode): void {
    const byPlace = (columns: readonly Column[], at: (i: number) => ArrowType[]): void =>
      columns.forEach((column, i) => this.sources.set(column, () => common(at(i), column.type)));
    const merging = (columns: readonly Column[], inputs: readonly Relation[]): void =>
      byPlace(columns, (i) => inputs.map((input) => this.ofColumn(input.columns[i])));

    if (node.kind === 'scan') byPlace(node.columns, (i) => [this.stored(node, node.positions[i])]);
    if (node.kind === 'values') {
      byPlace(node.columns, (i) => node.rows.map((row) => this.ofExpression(row[i])));
    }
    if (node.kind === 'setOperation') merging(node.columns, node.inputs);
    if (node.kind === 'recursive') merging(node.columns, [node.anchor]);
    const assignments = node.kind === 'project' ? node.outputs : [];
    for (const { column, expr } of node.kind === 'aggregate' ? node.keys : assignments) {
      const passesThrough = expr.kind === 'column' && expr.column === column;
      if (!passesThrough) this.sources.set(column, () => this.ofExpression(expr));
    }
    if (node.kind === 'aggregate' || node.kind === 'window') {
      for (const { column, fn, args } of node.calls) {
        this.sources.set(column, () => this.ofCall(fn.name, args, column.type));
      }
    }
  }

  private stored({ table }: Scan, position: number): ArrowType {
    const { declared } = table.columns[position];
    const values = this.setup.data.get(table.name)?.columns[position] ?? [];
    const { type, places } = storageFor(declared, values, 'datafusion');
    if (places !== undefined) return decimal(places);
    return type === 'VARCHAR' ? { type: TEXT } : usual(declared.base);
  }

  private ofLiteral({ value, type, declared, span }: Literal): ArrowType {
    if (this.writtenCasts.has(spanKey(span))) return ofCast(declared ?? type);
    if (value === null) return { type: UNKNOWN_TYPE };
    if (value instanceof Numeric && value.scale === 0) return { type: BIGINT };
    return type === UNKNOWN_TYPE ? { type: TEXT } : usual(type);
  }

  private ofCall(name: string, args: readonly Expr[], ours: SqlType): ArrowType {
    if (name === 'extract' || name === 'date_part') {
      const [field] = args;
      return { type: field.kind === 'literal' && field.value === 'epoch' ? DOUBLE : INTEGER };
    }
    const types = args.map((arg) => this.ofExpression(arg));
    if (ours.category === 'moment' && types.some(({ type }) => type === DATE)) {
      if (name === 'date_trunc') return { type: TIMESTAMP };
      if (name === '+' || name === '-') return { type: DATE };
    }
    if (ours === NUMERIC) return ofNumericCall(name, types);
    const passesOn = PASSING.has(name) && args.every(({ type }) => type === ours);
    return passesOn ? common(types, ours) : usual(ours);
  }

  private ofExpression(expr: Expr): ArrowType {
    const oneOf = (parts: readonly Expr[]): ArrowType =>
      common(
        parts.map((part) => this.ofExpression(part)),
        expr.type,
      );
    switch (expr.kind) {
      case 'column':
        return this.ofColumn(expr.column);
      case 'scalar':
        return this.ofColumn(expr.query.columns[0]);
      case 'literal':
        return this.ofLiteral(expr);
      case 'cast':
        return expr.implicit ? this.ofExpression(expr.operand) : ofCast(expr.to);
      case 'coalesce':
        return oneOf(expr.operands);
      case 'case':
        return oneOf([...expr.branches.map(({ result }) => result), expr.otherwise]);
      case 'call':
        return this.ofCall(expr.fn.name, expr.args, expr.type);
      default:
        return usual(expr.type);
    }
  }
}

export function arrowTypesOf(query: Query, plan: Plan, setup: Setup): ArrowType[] {
  const typing = new ArrowTyping(query, plan, setup);
  return plan.columns.map((column) => typing.ofColumn(column));
}
