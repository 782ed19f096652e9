/** Describes each statement of a file, and goes on past those that are wrong. */
import { orSqlError, SqlError, type Span, type SqlErrorKind } from '../../base/error.ts';
import { noteAt, type Note } from '../../base/notes.ts';
import { moved } from '../../base/spans.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { describe, type DescribedColumn, type LoadedScript } from '../describe.ts';
import { withinStack } from '../../database/prepare.ts';
import type { Warning, WarningCode } from '../../explain/warnings/warning.ts';
import { wordSet } from '../../sql/keywords.ts';
import { Session } from '../../statements/session.ts';
import { runScript } from '../../statements/setup.ts';
import { caught } from '../playground.ts';
import { ignoredIn, nameOf } from './directives.ts';
import { passagesOf, type Passage } from './passages.ts';

const DESCRIBED = wordSet(
  'select with values table from ( insert replace update delete merge explain',
);

export interface CheckOptions extends DialectOption {
  readonly draft: boolean;
  readonly ignored: readonly WarningCode[];
}

interface Outcome {
  readonly columns: readonly DescribedColumn[];
  readonly warnings: readonly Warning[];
  readonly notes: readonly Note[];
  readonly error?: Readonly<{ kind: SqlErrorKind; message: string; span: Span }>;
}

/** Spans count from the start of the file. A fix's query is the statement alone. */
export interface CheckedStatement extends Outcome {
  readonly span: Span;
  readonly name?: string;
}

const NOTHING: Outcome = { columns: [], warnings: [], notes: [] };

function failure({ kind, message }: SqlError, span: Span): Outcome {
  return { ...NOTHING, error: { kind, message, span } };
}

/** CREATE, ALTER and the like take effect for the statements after them, in later files too. */
export class Checker {
  readonly schemaNotes: readonly Note[];
  private readonly session: Session;
  private readonly options: CheckOptions;
  private script: LoadedScript;

  /** Throws SqlError if the schema does not load. */
  constructor(schema: string, options: CheckOptions) {
    this.options = options;
    this.session = new Session({ dialect: options.dialect });
    this.script = { text: schema, setup: withinStack(() => runScript(this.session, schema)) };
    this.schemaNotes = [...this.script.setup.notes];
  }

  /** `isSchema` says that the file's definitions are loaded already. */
  check(text: string, isSchema = false): CheckedStatement[] {
    return passagesOf(text, this.session.dialect.grammar).flatMap((passage) => {
      const { span, opening } = passage;
      const isDescribed = DESCRIBED.has(opening.key) || opening.kind === 'macro';
      const sql = text.slice(span.start, span.end);
      if (!isDescribed && isSchema) return [];
      const ignored = caught(() => ignoredIn(text, passage));
      const name = nameOf(text, passage);
      if (ignored instanceof SqlError) return [{ span, name, ...failure(ignored, ignored.span!) }];
      const outcome = caught(() =>
        isDescribed ? this.describe(sql, ignored) : this.define(sql, opening.key),
      );
      return outcome ? [{ span, name, ...inFile(outcome, passage) }] : [];
    });
  }

  private describe(sql: string, silenced: readonly WarningCode[]): Outcome {
    const { draft, ignored } = this.options;
    const description = describe(this.script, sql, { draft, ignored: [...ignored, ...silenced] });
    return { ...description, notes: description.notes.filter(({ source }) => source === 'query') };
  }

  /** Nothing, where there is nothing to tell. */
  private define(sql: string, verb: string): Outcome | undefined {
    const known = this.session.notes.length;
    const setup = orSqlError(() => runScript(this.session, sql));
    if (setup instanceof SqlError) {
      // With drafts, it is no error that the table of a TRUNCATE or an ALTER is missing.
      if (!this.options.draft || setup.kind !== 'bind' || verb === 'create') throw setup;
      return { ...NOTHING, notes: [noteAt(undefined, 'skipped-for-draft', setup.message)] };
    }
    const drafted = [...this.script.setup.drafted];
    this.script = { text: `${this.script.text}\n;\n${sql}`, setup: { ...setup, drafted } };
    const notes = setup.notes.slice(known);
    return notes.length > 0 ? { ...NOTHING, notes } : undefined;
  }
}

function inFile(outcome: Outcome | SqlError, { span }: Passage): Outcome {
  const place = (within: Span | undefined): Span => (within ? moved(within, span.start) : span);
  if (outcome instanceof SqlError) return failure(outcome, place(outcome.span));
  return {
    columns: outcome.columns,
    warnings: outcome.warnings.map((warning) => ({ ...warning, span: place(warning.span) })),
    notes: outcome.notes.map(({ kind, code, data, message, span: within }) => ({
      kind,
      code,
      data,
      message,
      span: place(within),
    })),
  };
}
