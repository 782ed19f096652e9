import type { ScalarFunction } from '../signature.ts';

export const REGEX: readonly ScalarFunction[] = [];
