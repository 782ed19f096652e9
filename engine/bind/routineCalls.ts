/** Calls of the setup's own functions, which we never run. */
import type { RoutineSchema } from '../catalog/schema.ts';
import { isAggregateName, isFunctionName } from '../functions/index.ts';
import { findUnmodelled } from '../functions/unmodelled.ts';
import type { Call } from '../sql/syntax.ts';
import { OPAQUE } from '../types/index.ts';
import type { Env } from './context.ts';

/** Where a built-in function has the name too, the call may be of either, so less is known. */
export function routineOf({ name: { text } }: Call, env: Env): RoutineSchema | undefined {
  const routine = env.binder.schema.findRoutine?.(text);
  const isBuiltIn =
    isFunctionName(text) || isAggregateName(text) || findUnmodelled(text) !== undefined;
  return routine && isBuiltIn ? { ...routine, returns: OPAQUE, strict: false } : routine;
}

export function asUnrunnable(call: Call): Call {
  const isWhole = call.unrunnable === undefined;
  return { ...call, unrunnable: `Running the setup's function ${call.name.text}`, isWhole };
}
