import { orSqlError, SqlError, type Span } from '../base/error.ts';
import { noteKey } from '../base/noteKey.ts';
import { noteAt, type Note, type Remark } from '../base/notes.ts';
import { checkLimit } from '../base/limits.ts';
import { Catalog } from '../catalog/catalog.ts';
import type { Relation } from '../catalog/relation.ts';
import type { Table } from '../catalog/table.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { dialectNamed } from '../dialects/index.ts';
import type { DialectOption } from '../dialects/names.ts';
import { Clock } from '../functions/clock.ts';
import { isForgiven } from '../sql/dumps.ts';
import type { Expression } from '../sql/syntax.ts';
import type { TypedValue } from './constants.ts';

export interface SetupOptions extends DialectOption {
  /** What `now()` gives. Without it, the real time when the clock is first read. */
  readonly now?: string;
  /** Makes every error end the script, even one that only says what we cannot do. */
  readonly strict?: boolean;
}

/** The state that lasts from one statement of a setup to the next. */
export class Session {
  readonly catalog = new Catalog();
  readonly notes: Note[] = [];
  readonly options: SetupOptions;
  readonly clock: Clock;
  readonly dialect: Dialect;
  script = '';
  checksForeignKeys = true;
  checksWereOff = false;
  /** Whether some foreign key went unchecked, so that the end of the setup must check them all. */
  hasUncheckedKeys = false;
  /** The tables whose foreign keys wait for a table, by its name in lower case. */
  readonly awaiting = new Map<string, Table[]>();
  /** The table of each index that is not unique, by the name that it takes up. */
  readonly plainIndexes = new Map<string, Table>();
  /** The open transaction, and then its savepoints. */
  savepoints: { name?: string; rollBack: () => void }[] = [];
  /** Tables that go at the next commit. A migration tool may commit without saying so. */
  readonly transient = new Set<Relation>();
  /** Within a block that is undone if one of its statements finds its work already done. */
  isTentative = false;
  /** Every function that we run gives the same value each time, so a DEFAULT is worked out once. */
  readonly knownDefaults = new Map<Expression, TypedValue>();
  /** Whether any table or view has been made, which ends the script's opening. */
  hasCreated = false;
  uuidsGiven = 0;
  private cells = 0;
  private readonly noted = new Set<string>();
  private lineCount = { offset: 0, line: 1 };

  constructor(options: SetupOptions) {
    this.options = options;
    this.dialect = dialectNamed(options.dialect);
    this.clock = new Clock(options.now);
  }

  begin(script: string): void {
    this.script = script;
    this.lineCount = { offset: 0, line: 1 };
  }

  /** Counts every cell that is ever stored, so that a short script cannot fill the memory. */
  reserveCells(count: number): void {
    this.cells += count;
    checkLimit('setupCells', this.cells);
  }

  note(span: Span | undefined, ...remark: Remark): void {
    this.addNote(noteAt(span, ...remark));
  }

  /** Each note is given once. */
  addNote(note: Note): void {
    if (this.noted.has(noteKey(note)) || this.dialect.grammar?.ownReadings.has(note.code)) return;
    this.noted.add(noteKey(note));
    this.notes.push(note);
  }

  /** Whether the setup goes on without whatever gave this error. */
  forgives(error: SqlError): boolean {
    if (this.options.strict) return false;
    return this.isTentative ? error.kind === 'unsupported' : isForgiven(error, this.script);
  }

  /** Gives back the error of work that the setup can do without, and throws any other. */
  failureOf(work: () => void): SqlError | undefined {
    const outcome = orSqlError(work);
    if (!(outcome instanceof SqlError)) return undefined;
    if (!this.forgives(outcome)) throw outcome;
    return outcome;
  }

  /** Counts on from the last place that was asked for, which is mostly just before. */
  lineOf({ start }: Span): number {
    let { offset, line } = start < this.lineCount.offset ? { offset: 0, line: 1 } : this.lineCount;
    for (; offset < start; offset++) if (this.script[offset] === '\n') line++;
    this.lineCount = { offset, line };
    return line;
  }
}
