/** Which faults end a setup. In a dump, a fault is more likely ours than the user's. */
import type { SqlError } from '../base/error.ts';

/** What pg_dump, mysqldump, sqlite3, Prisma, Drizzle, goose, dbmate and their kin write. */
const TOOL_MARK =
  /^(?:-- (?:(?:PostgreSQL database|MySQL|MariaDB|phpMyAdmin SQL) dump|CreateTable$|\+goose |\+migrate |migrate:up)|PRAGMA foreign_keys=OFF;\s+BEGIN TRANSACTION;)|--> statement-breakpoint/im;

const DEFINITION = /^[ \t]*(?:create|alter)\s/gim;
const DEFINITIONS_IN_A_DUMP = 20;

/** Whether a tool wrote the script, or it is too long to have been typed for the occasion. */
function isDump(script: string): boolean {
  const definitions = script.matchAll(DEFINITION);
  for (let count = 0; count < DEFINITIONS_IN_A_DUMP; count++) {
    if (definitions.next().done) return TOOL_MARK.test(script);
  }
  return true;
}

/** Whether the setup goes on without the part that gave this error. */
export function isForgiven({ kind }: SqlError, script: string): boolean {
  return kind === 'unsupported' || (kind !== 'limit' && isDump(script));
}
