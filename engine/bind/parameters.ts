/** Parameters stay names in the plan, so that it holds for any values. */
import type { Parameter as BoundParameter } from '../plan/expression.ts';
import type { Parameter } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import type { Env } from './context.ts';

/** Like a string, it has no type until its place gives it one. */
export function bindParameter({ name, text, span }: Parameter, env: Env): BoundParameter {
  const given = env.binder.parameters.get(name);
  return { kind: 'parameter', type: UNKNOWN_TYPE, name, text, given, span };
}
