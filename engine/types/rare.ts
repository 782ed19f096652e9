/** The types that the page fetches only once a scenario names one. */
import { BYTEA } from './bytea.ts';
import { JSON_TYPE, JSONB } from './json.ts';
import type { SqlType } from './type.ts';
import { UUID } from './uuid.ts';

export function rareType(name: string): SqlType | undefined {
  return [UUID, BYTEA, JSON_TYPE, JSONB].find((type) => type.name === name);
}
