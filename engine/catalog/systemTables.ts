import type { Name } from '../sql/syntax.ts';

const SYSTEM_SCHEMAS = new Set(['pg_catalog', 'information_schema']);

/** Whether it is one of the tables in which a database describes itself. We hold none of them. */
export function isSystemTable(parts: readonly Name[]): boolean {
  const [name, schema] = parts.map(({ text }) => text.toLowerCase()).reverse();
  return parts.length === 1 ? name.startsWith('pg_') : SYSTEM_SCHEMAS.has(schema);
}
