import type { Span } from '../base/error.ts';
import type { Expr } from '../plan/expression.ts';
import type { SqlType } from '../types/type.ts';
import { unsupported } from './context.ts';

export function opaqueCall(
  what: string,
  _label: string,
  _args: readonly Expr[],
  span: Span,
  _type?: SqlType,
): Expr {
  throw unsupported(what, span);
}
