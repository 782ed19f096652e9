import { runSetup } from './statements/setup.ts';
import { describe, type DescribeOptions, type Description } from './workbench/describe.ts';
import type { DialectOption } from './dialects/names.ts';
import { withinStack } from './database/prepare.ts';
import { databaseOver, type Queries } from './database/queries.ts';
import type { Options } from './database/report.ts';

export interface Database extends Queries {
  /** Takes a query, INSERT, UPDATE or DELETE, and runs nothing. Throws SqlError. */
  describe(sql: string, options?: DescribeOptions): Description;
}

/** Runs a script of CREATE, INSERT and the like. Throws SqlError. */
export function openDatabase(
  text: string,
  options: DialectOption & Pick<Options, 'now'> = {},
): Database {
  const { now, dialect } = options;
  const setup = withinStack(() => runSetup(text, { now, dialect }));
  return {
    ...databaseOver(setup),
    describe: (sql, { draft } = {}) => withinStack(() => describe({ text, setup }, sql, { draft })),
  };
}
