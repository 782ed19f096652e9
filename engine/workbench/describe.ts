/** A statement's columns and warnings, from the schema alone. */
import { noteKey } from '../base/noteKey.ts';
import { noteAt, type Note } from '../base/notes.ts';
import { groupBy } from '../base/groups.ts';
import { plainText } from '../base/wording.ts';
import { bindQuery } from '../bind/query.ts';
import { warningsFor } from '../explain/warnings/index.ts';
import type { Warning, WarningCode } from '../explain/warnings/warning.ts';
import { reasonsFor } from '../facts/fact.ts';
import { NullabilityAnalysis } from '../facts/nullability.ts';
import { SOUND_RULES } from '../facts/nullabilityRules.ts';
import type { Plan } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { parseQueryOrChange } from '../sql/parse.ts';
import { changeOf } from '../sql/walk.ts';
import { runSetup, type Setup } from '../statements/setup.ts';
import { draftSetup } from './draft/index.ts';
import { resultOf } from '../database/analysis.ts';
import { notesOf } from '../database/prepare.ts';
import type { Noted, ResultColumn } from '../database/report.ts';

export interface DescribeOptions {
  /** Makes up the tables that the setup lacks. */
  draft?: boolean;
}

export interface DescribedColumn extends ResultColumn {
  /** A sentence on why it may be NULL, or never is. */
  reason: string;
}

export interface Description extends Noted {
  /** None for a statement that returns no rows. */
  readonly columns: DescribedColumn[];
  readonly warnings: Warning[];
}

/** A setup with the script that made it, to which drafted tables can be added. */
export interface LoadedScript {
  readonly text: string;
  readonly setup: Setup;
}

function withMissingTables({ text, setup }: LoadedScript, sql: string, notes: Note[]): Setup {
  const script = draftSetup(text, sql, setup.schema);
  if (script === undefined) return setup;
  const extended = runSetup(script, { dialect: setup.schema.dialect.name });
  notes.push(noteAt(undefined, 'drafted-tables', ...extended.drafted));
  return { ...extended, notes: setup.notes };
}

function columnsOf(plan: Plan): DescribedColumn[] {
  const rules = SOUND_RULES.fixpoint;
  const nullability = new NullabilityAnalysis(plan.root, rules);
  return resultOf(plan, rules, []).columns.map((described, i) => {
    const column = plan.columns[i];
    const reasons = reasonsFor(column, nullability.output(plan.root, column));
    return { ...described, reason: `${reasons.map(plainText).join(', ')}.` };
  });
}

/** A name that nothing defines is planned as opaque, but may well be a slip. */
function doubtsAbout({ root }: Plan): Note[] {
  const doubts = opaquePartsOf(root).filter(({ kind }) => kind !== 'unsupported');
  const notes = doubts.map(({ span, message }) => noteAt(span, 'unknown-name', message));
  return [...groupBy(notes, noteKey).values()].map(([first]) => first);
}

export function describe(
  script: LoadedScript,
  sql: string,
  { draft, ignored }: DescribeOptions & { ignored?: readonly WarningCode[] },
): Description {
  const notes: Note[] = [];
  const query = parseQueryOrChange(sql, notes, script.setup.schema.dialect.grammar);
  const setup = draft ? withMissingTables(script, sql, notes) : script.setup;
  const plan = bindQuery(query, setup.schema, { notes });
  return {
    columns: changeOf(query)?.returns === false ? [] : columnsOf(plan),
    warnings: warningsFor(sql, plan, setup, ignored),
    notes: notesOf(setup, [...notes, ...doubtsAbout(plan)]),
  };
}
