/** Collects new values for one column, each cast to the column's type. */
import { orSqlError, SqlError, type Span } from '../base/error.ts';
import { refuse } from '../base/failures.ts';
import type { Counter, StoredColumn } from '../catalog/definition.ts';
import { originOf } from '../catalog/knockOn.ts';
import type { Table } from '../catalog/table.ts';
import type { Dialect } from '../dialects/dialect.ts';
import type { Literal } from '../sql/statementSyntax.ts';
import { commonType, findCast } from '../types/casts.ts';
import { BIGINT, BOOLEAN, INTEGER, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import { IDENTITY, type SqlType, type Value } from '../types/type.ts';
import { typeNamed } from '../types/typeNames.ts';
import type { TypedValue } from './constants.ts';
import { defaultOf, nextValue } from './defaults.ts';
import type { Session } from './session.ts';

type Convert = (value: Value) => Value;

/** A piece cut from a script only points into it, and is several times slower to compare. */
function copyOf(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join('');
}

function typedLiteral(literal: Extract<Literal, object | string>, { types }: Dialect): TypedValue {
  if (typeof literal === 'string') return { type: UNKNOWN_TYPE, value: copyOf(literal) };
  const { type, text } = literal;
  if (type === 'number') return types.number(text);
  const named = typeNamed(type);
  return { type: named, value: named.parse(text) };
}

/** Values that depend on nothing but their cells, the column's type and the dialect. */
export interface Written {
  readonly values: readonly Value[];
  readonly declared: SqlType;
  readonly dialect: Dialect;
  /** Which would have filled in any NULL. */
  readonly hasCounter: boolean;
}

export class ColumnWriter {
  values: Value[] = [];
  private readonly session: Session;
  private readonly table: Table;
  private readonly position: number;
  private readonly span: Span;
  private column: StoredColumn;
  /** Most columns are given values of one type, so the last conversion is nearly always right. */
  private lastType: SqlType | undefined;
  private defaultFailure: string | undefined;
  /** Some literal did more than turn into a value: it drew on a counter, say, or left a note. */
  private hadEffects = false;
  private convert: Convert = (value) => value;

  constructor(session: Session, table: Table, position: number, span: Span) {
    this.session = session;
    this.table = table;
    this.position = position;
    this.span = span;
    this.column = table.definition.columns[position];
    this.rewindCounter();
  }

  /** The rows are only searched where the last one is not that of the counter's last value. */
  private rewindCounter(): void {
    const { counter } = this.column;
    const values = this.table.columns[this.position];
    if (!counter?.reusesValues || values.at(-1) === counter.next - 1) return;
    const first = Number(values.at(0) ?? 0);
    counter.next = values.reduce<number>((most, value) => Math.max(most, Number(value)), first) + 1;
  }

  /** Fails now if no value of this type could be stored, even when no row follows. */
  expect(type: SqlType): void {
    if (type === this.lastType) return;
    if (this.column.untyped) this.widenTo(type === UNKNOWN_TYPE ? TEXT : type);
    this.convert = this.conversionFrom(type);
    this.lastType = type;
  }

  write(type: SqlType, value: Value): void {
    if (value !== null) {
      this.loosenFor(type, value);
      this.expect(type);
    }
    this.values.push(value === null ? null : this.convert(value));
  }

  /** As `write`, for a new row, whose NULL an AUTO_INCREMENT column fills in. */
  insert(type: SqlType, value: Value): void {
    const { counter } = this.column;
    this.requireWritable();
    if (!counter?.followsRows) return this.write(type, value);
    this.hadEffects ||= value === null;
    if (value === null) this.write(BIGINT, nextValue(counter).value);
    else this.write(type, value);
    this.followLastRow(counter);
  }

  private followLastRow(counter: Counter): void {
    const stored = Number(this.values.at(-1));
    if (stored >= counter.next) counter.next = stored + 1;
    if (stored === 0) this.session.note(this.span, 'zero-in-counter');
  }

  insertLiteral(literal: Literal): void {
    if (typeof literal === 'number') return this.insert(INTEGER, literal);
    if (typeof literal === 'boolean') return this.insert(BOOLEAN, literal);
    if (literal === null) return this.insert(UNKNOWN_TYPE, null);
    const { type, value } = typedLiteral(literal, this.session.dialect);
    this.insert(type, value);
  }

  /** What it has made of its literals, if another writer could use that. */
  written(): Written | undefined {
    const { values, column, session, hadEffects } = this;
    if (hadEffects || column.untyped) return undefined;
    const hasCounter = column.counter?.followsRows === true;
    return { values, declared: column.declared, dialect: session.dialect, hasCounter };
  }

  /** Whether it would make the same of the same literals. */
  wouldWrite({ declared, dialect, hasCounter }: Written): boolean {
    const { column, session } = this;
    if (column.untyped || column.generated) return false;
    if (column.counter?.followsRows && !hasCounter) return false;
    return column.declared === declared && session.dialect === dialect;
  }

  reuse({ values }: Written, from: number, count: number): void {
    const { counter } = this.column;
    // A copy of all is quicker than many pushes, as long as it is made only a few times.
    if (!counter && count > this.values.length / 8) {
      this.values = this.values.concat(values.slice(from, from + count));
      return;
    }
    for (let row = from; row < from + count; row++) {
      this.values.push(values[row]);
      if (counter?.followsRows) this.followLastRow(counter);
    }
  }

  writeDefault(): void {
    if (this.defaultFailure) return this.writeUnknown(this.defaultFailure);
    const made = orSqlError(() => defaultOf(this.session, this.column));
    if (!(made instanceof SqlError)) return this.write(made.type, made.value);
    if (!this.session.forgives(made)) throw made;
    this.defaultFailure = originOf(made);
    this.writeUnknown(this.defaultFailure);
  }

  /** From now on, a run that needs any of the column's values is refused. */
  writeUnknown(cause: string): void {
    const { table, position } = this;
    this.values.push(null);
    if (table.definition.columns[position].unknown) return;
    table.setColumn(position, { unknown: cause });
    this.session.note(this.span, 'unknown-values', table.name, this.column.name, cause);
  }

  /** Fails for a generated column, which takes no value but DEFAULT. */
  requireWritable(): void {
    const { name, generated } = this.column;
    if (generated) {
      throw new SqlError('bind', `Column "${name}" is generated, so it takes no value.`);
    }
  }

  private conversionFrom(type: SqlType): Convert {
    const { name, declared } = this.column;
    const { types, title } = this.session.dialect;
    const from = type === UNKNOWN_TYPE ? TEXT : type;
    const isPlain = from === declared.base || from.isOpaque || declared.isOpaque;
    const own = isPlain ? 'shared' : types.cast(from, declared, 'assignment');
    if (!own) {
      refuse(`${title}'s way of storing ${from.name} as ${declared.name} is not supported.`);
    }
    if (own !== 'shared') {
      const fit = declared.fit?.('assignment') ?? IDENTITY;
      return (value) => {
        const result = own.run(value);
        return result === null ? null : fit.run(result);
      };
    }
    const cast = findCast(type, declared, 'assignment');
    if (cast) return cast.run;
    const fail = (): never => {
      throw new SqlError(
        'bind',
        `Column "${name}" is ${declared.name}, but this value is ${type.name}.`,
      );
    };
    const toBoolean = type === INTEGER && declared.base === BOOLEAN;
    const toNumber = type === BOOLEAN && (declared.base === INTEGER || declared.base === BIGINT);
    if (!toBoolean && !toNumber) return fail();
    this.hadEffects = true;
    this.session.note(this.span, 'booleans-as-numbers');
    return toNumber ? Number : (value) => (value === 0 || value === 1 ? value === 1 : fail());
  }

  /** Gives a column without a declared type one that holds both its values and the new one. */
  private widenTo(type: SqlType): void {
    const { table, position } = this;
    const current = this.column.declared.base;
    if (type === current) return;
    const isEmpty = [table.columns[position], this.values].every((values) =>
      values.every((value) => value === null),
    );
    const common = isEmpty ? type : commonType([current, type]);
    if (common === current) return;
    if (!common) {
      const message = `Column "${this.column.name}" has no type, and mixing ${current.name} and ${type.name} values in it is not supported.`;
      throw new SqlError('unsupported', message);
    }
    this.retype(common, findCast(current, common, 'implicit') ?? IDENTITY);
  }

  /** A key's or a counter's column stays as it is, since others rely on its type. */
  private loosenFor(type: SqlType, value: Value): void {
    const { types } = this.session.dialect;
    const { declared, counter } = this.column;
    const looser = types.loosened?.(declared, type, value);
    this.hadEffects ||= looser !== undefined;
    if (!looser || counter) return;
    const { keys, foreignKeys } = this.table.schema;
    if ([...keys, ...foreignKeys].some(({ columns }) => columns.includes(this.position))) return;
    const cast = types.cast(declared.base, looser, 'implicit');
    if (!cast || cast === 'shared') return;
    this.retype(looser, cast);
    this.convert = this.conversionFrom(type);
    this.lastType = type;
  }

  private retype(declared: SqlType, cast: { run: Convert }): void {
    const { table, position } = this;
    const widen = (values: Value[]): Value[] =>
      values.map((value) => (value === null ? null : cast.run(value)));
    this.values = widen(this.values);
    table.replaceColumn(position, widen(table.columns[position]));
    table.setColumn(position, { declared });
    this.column = table.definition.columns[position];
  }
}
