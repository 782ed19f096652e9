/** Brings values from one type to another, where the other has such a value. */
import { unlessFailing } from '../base/error.ts';
import { findCast } from '../types/casts.ts';
import type { SqlType, Value } from '../types/type.ts';
import { isOnLine, placeOf, valueAt } from './numberLine.ts';
import type { Field } from './tables.ts';

export function parsed(text: string | undefined, type: SqlType): Value | undefined {
  return text === undefined ? undefined : unlessFailing(() => type.parse(text));
}

/** A value of one column as another column of its family would hold it. */
export function carried(value: Value, from: Field, to: Field): Value | undefined {
  if (value === null || from.type === to.type) return to.fit(value);
  if (isOnLine(to.type)) return to.fit(valueAt(placeOf(value, from.type), to.type));
  if (to.type.isOpaque) return undefined;
  const cast = findCast(from.type, to.type, 'assignment');
  return to.fit(cast && unlessFailing(() => cast.run(value)));
}

/** A column's value, so much further along its type's line. */
export function moved(value: Value, { type, fit }: Field, amount: number): Value | undefined {
  return value === null ? undefined : fit(valueAt(placeOf(value, type) + amount, type));
}
