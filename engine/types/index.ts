/** The types that code asks for by name. The rarer ones are reached through `typeNames.ts`. */
export { BOOLEAN } from './boolean.ts';
export { CHAR } from './char.ts';
export { DATE } from './date.ts';
export { DOUBLE } from './double.ts';
export { BIGINT, INTEGER } from './integer.ts';
export { INTERVAL } from './interval.ts';
export { NUMERIC } from './numeric.ts';
export { OPAQUE } from './opaque.ts';
export { REAL } from './real.ts';
export { TEXT, UNKNOWN_TYPE } from './text.ts';
export { TIME } from './time.ts';
export { TIMESTAMP, TIMESTAMPTZ } from './timestamp.ts';
