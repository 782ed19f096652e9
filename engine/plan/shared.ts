/**
 * `x BETWEEN 1 AND 2` is planned with two copies of `x`, so nesting it would double the plan at each
 * level. A big operand is shared instead: it is the argument of a call whose body mentions it twice.
 */
import type { ScalarFunction } from '../functions/signature.ts';
import {
  declaredTypeOf,
  isSubquery,
  type Call,
  type Column,
  type Expr,
  type Template,
} from './expression.ts';
import { operandsOf, partsOf, replaceParts } from './traverse.ts';

export type Shared = Call & { readonly template: Template };

export function isShared(expr: Expr): expr is Shared {
  return expr.kind === 'call' && expr.template !== undefined;
}

/** A call in the place of an expression. It has no span, since it is not what was written there. */
export function standIn({ type }: Expr, traits: Partial<ScalarFunction>): Call {
  const run = (): never => {
    throw new Error('A shared value has no code of its own.');
  };
  const usual = { name: 'shared', params: [], nulls: 'maybe', canFail: false, run } as const;
  return { kind: 'call', type, fn: { ...usual, returns: type, ...traits }, args: [] };
}

/** What the call stands for. To walk all of it would be exponential again. */
export function expanded({ template, args: own }: Shared, args = own): Expr {
  return replaceParts(template.body, (part) =>
    part.kind === 'column' ? args[template.params.indexOf(part.column)] : undefined,
  );
}

function mentions(whole: Expr, parts: readonly Expr[]): Expr[] {
  if (parts.includes(whole)) return [whole];
  return operandsOf(whole).flatMap((operand) => mentions(operand, parts));
}

/**
 * `whole` with one copy of each of these parts. Nothing, if that would hide a subquery or an opaque
 * call within the body, where no walk over the plan looks.
 */
export function sharing(whole: Expr, parts: readonly Expr[]): Expr | undefined {
  const found = mentions(whole, parts);
  const repeated = parts.filter((part) => found.indexOf(part) < found.lastIndexOf(part));
  if (repeated.length === 0) return whole;
  const args: Expr[] = [];
  const params: Column[] = [];
  const parameterFor = (arg: Expr): Expr => {
    const { type } = arg;
    if (!args.includes(arg)) {
      params.push({ id: -args.push(arg), name: 'shared', type, declared: declaredTypeOf(arg) });
    }
    return { kind: 'column', type, column: params[args.indexOf(arg)] };
  };
  repeated.forEach(parameterFor);
  const body = replaceParts(whole, (part) => {
    const stays = part.kind === 'literal' || mentions(part, repeated).length > 0;
    return repeated.includes(part) || !stays ? parameterFor(part) : undefined;
  });
  const isHidden = (part: Expr): boolean =>
    isSubquery(part) || (part.kind === 'call' && part.fn.opaque !== undefined);
  if (partsOf(body).some(isHidden)) return undefined;
  const call = standIn(whole, { params: args.map(({ type }) => type) });
  return { ...call, args, template: { params, body, repeated: repeated.length } };
}
