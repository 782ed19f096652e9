/** Whether a pasted script was written for the tables that the user already has. */
import { SqlError } from '../base/error.ts';
import { prepare } from '../database/prepare.ts';
import type { DialectName } from '../dialects/names.ts';
import type { Script } from '../import/paste/choices.ts';
import { caught, type Playground } from './playground.ts';

/** The offset of the query's first error: -1 if the setup fails, and infinite without any. */
function reach({ loadSetup }: Playground, { setup, query }: Script, dialect?: DialectName): number {
  const loaded = caught(() => loadSetup(setup, { dialect }));
  if (loaded instanceof SqlError) return -1;
  const prepared = caught(() => prepare(loaded, query, {}, []));
  return prepared instanceof SqlError ? (prepared.span?.start ?? 0) : Infinity;
}

/** It is so if the script fails alone, and fares otherwise after a setup that it does not break. */
export function needsSetup(
  playground: Playground,
  script: Script,
  setup: string,
  dialect?: DialectName,
): boolean {
  const alone = reach(playground, script, dialect);
  if (alone === Infinity) return false;
  const joined = reach(playground, { ...script, setup: `${setup}\n;\n${script.setup}` }, dialect);
  return joined >= 0 && joined !== alone;
}
