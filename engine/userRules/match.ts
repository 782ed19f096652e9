/** Finds what a rule's placeholders must stand for, to make its `from` an expression of a plan. */
import { coerce, ref } from '../plan/build.ts';
import { substitute } from '../plan/columns.ts';
import { headOf, sameExpr } from '../plan/equality.ts';
import type { Call, Column, Expr, Logical, Template } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import { mapOperands, operandsOf, partsOf, replaceParts } from '../plan/traverse.ts';
import type { GivenFunction } from './givens.ts';

/** A long AND can be paired with a pattern in very many ways. */
const MOST_TRIES = 20_000;
const MOST_FITS = 50;

export type Definition = Pick<Template, 'params' | 'body'>;

export interface Bindings {
  readonly values: ReadonlyMap<string, Expr>;
  readonly functions: ReadonlyMap<string, Definition>;
}

export interface Fit {
  readonly bindings: Bindings;
  /** Of an AND or OR: the places of the operands that the pattern took. The others stay. */
  readonly taken?: readonly number[];
}

const UNBOUND: Bindings = { values: new Map(), functions: new Map() };

/** Their ids are far from those of a plan's columns and of a shared call's. */
const paramsOf = memoized(({ params }: GivenFunction): Column[] =>
  params.map((type, i) => ({ id: Number.MIN_SAFE_INTEGER + i, name: `argument ${i + 1}`, type })),
);

function isLogical(expr: Expr): expr is Logical {
  return expr.kind === 'and' || expr.kind === 'or';
}

function firstOf<Item>(items: Iterable<Item>): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === MOST_FITS) break;
  return first;
}

/** A pattern's columns are the rule's values. */
export class Matcher {
  private readonly functions: readonly GivenFunction[];
  private tries = 0;

  constructor(functions: readonly GivenFunction[]) {
    this.functions = functions;
  }

  /** The ways in which the pattern fits, for the guards to choose among. */
  fits(pattern: Expr, expr: Expr): Fit[] {
    this.tries = 0;
    if (isLogical(pattern) && isLogical(expr) && pattern.kind === expr.kind) {
      return firstOf(this.among(pattern.operands, expr.operands, UNBOUND, []));
    }
    return firstOf(this.match(pattern, expr, UNBOUND)).map((bindings) => ({ bindings }));
  }

  functionOf(expr: Expr): GivenFunction | undefined {
    return expr.kind === 'call'
      ? this.functions.find(({ name }) => name === expr.fn.name)
      : undefined;
  }

  /** The pattern, with what its placeholders stand for. Its own parts have no place in the query. */
  filled(pattern: Expr, bindings: Bindings): Expr {
    if (pattern.kind === 'column') return bindings.values.get(pattern.column.name)!;
    const filled = {
      ...mapOperands(pattern, (each) => this.filled(each, bindings)),
      span: undefined,
    };
    const fn = this.functionOf(pattern);
    if (!fn) return filled;
    const { params, body } = bindings.functions.get(fn.name)!;
    const args = operandsOf(filled);
    return substitute(
      body,
      new Map(params.map((param, i) => [param, coerce(args[i], param.type)])),
    );
  }

  private *match(pattern: Expr, expr: Expr, bindings: Bindings): Generator<Bindings> {
    if (pattern.type !== expr.type || ++this.tries > MOST_TRIES) return;
    const fn = this.functionOf(pattern);
    if (pattern.kind === 'column') {
      const { name } = pattern.column;
      const earlier = bindings.values.get(name);
      if (!earlier) yield { ...bindings, values: new Map(bindings.values).set(name, expr) };
      else if (sameExpr(earlier, expr)) yield bindings;
    } else if (fn && pattern.kind === 'call') {
      yield* this.matchCall(pattern, fn, expr, bindings, []);
    } else if (isLogical(pattern) && isLogical(expr) && pattern.kind === expr.kind) {
      yield* this.matchOperands(pattern, expr, bindings);
    } else if (headOf(pattern) === headOf(expr)) {
      yield* this.inOrder(operandsOf(pattern), operandsOf(expr), bindings);
    }
  }

  private *inOrder(
    patterns: readonly Expr[],
    exprs: readonly Expr[],
    bindings: Bindings,
  ): Generator<Bindings> {
    if (patterns.length !== exprs.length) return;
    if (patterns.length === 0) yield bindings;
    else {
      for (const next of this.match(patterns[0], exprs[0], bindings)) {
        yield* this.inOrder(patterns.slice(1), exprs.slice(1), next);
      }
    }
  }

  /** Pairs each pattern with an operand of its own, in any order. */
  private *among(
    patterns: readonly Expr[],
    operands: readonly Expr[],
    bindings: Bindings,
    taken: readonly number[],
  ): Generator<Required<Fit>> {
    if (taken.length === patterns.length) {
      yield { bindings, taken };
      return;
    }
    for (const [place, operand] of operands.entries()) {
      if (taken.includes(place)) continue;
      for (const next of this.match(patterns[taken.length], operand, bindings)) {
        yield* this.among(patterns, operands, next, [...taken, place]);
      }
    }
  }

  /** The pattern's last operand takes all that are left, so `NOT (a AND b)` fits any long AND. */
  private *matchOperands(
    { operands: patterns }: Logical,
    expr: Logical,
    bindings: Bindings,
  ): Generator<Bindings> {
    for (const fit of this.among(patterns.slice(0, -1), expr.operands, bindings, [])) {
      const rest = expr.operands.filter((_, place) => !fit.taken.includes(place));
      if (rest.length === 0) return;
      const last = rest.length === 1 ? rest[0] : { ...expr, operands: rest };
      yield* this.match(patterns.at(-1)!, last, fit.bindings);
    }
  }

  /** `f(x)` fits an expression that has `x` in it. `f` is then that expression with a hole there. */
  private *matchCall(
    call: Call,
    fn: GivenFunction,
    expr: Expr,
    bindings: Bindings,
    found: readonly Expr[],
  ): Generator<Bindings> {
    const params = paramsOf(fn);
    if (found.length === params.length) {
      const body = replaceParts(expr, (part) => {
        const index = found.findIndex((arg) => sameExpr(arg, part));
        return index < 0 ? undefined : ref(params[index]);
      });
      const earlier = bindings.functions.get(fn.name);
      if (earlier && !sameExpr(earlier.body, body)) return;
      yield { ...bindings, functions: new Map(bindings.functions).set(fn.name, { params, body }) };
      return;
    }
    const parts = partsOf(expr)
      .slice(1)
      .filter((part) => part.type === params[found.length].type)
      .filter((part) => !found.some((arg) => sameExpr(arg, part)));
    const isColumn = (part: Expr): number => Number(part.kind === 'column');
    for (const part of parts.sort((a, b) => isColumn(b) - isColumn(a))) {
      for (const next of this.match(call.args[found.length], part, bindings)) {
        yield* this.matchCall(call, fn, expr, next, [...found, part]);
      }
    }
  }
}
