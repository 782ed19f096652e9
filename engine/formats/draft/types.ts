/** Gives each domain a type: a guess first, and then whatever it takes for the query to bind. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { contains } from '../../base/spans.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema, TableSchema } from '../../catalog/schema.ts';
import type { Query } from '../../sql/syntax.ts';
import { BOOLEAN, DATE, INTEGER, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import { isNumberType } from '../grid/sqlText.ts';
import { typeOf, type Domain, type DraftTable } from './model.ts';
import { primaryKeyOf, typeByName } from './names.ts';
import { findStored, type Reading } from './reading.ts';
import { folded } from './scope.ts';

const CANDIDATES: readonly SqlType[] = [INTEGER, DATE, TEXT, NUMERIC, BOOLEAN];
const MOST_BINDINGS = 400;

function guessType({ hints, columns, isKey }: Domain): SqlType {
  const named = columns.map(({ name }) => typeByName(name)).find(Boolean);
  if (hints.has(TIMESTAMP)) return TIMESTAMP;
  if (hints.has(DATE)) return named === TIMESTAMP ? named : DATE;
  if (hints.has(BOOLEAN)) return BOOLEAN;
  if (hints.has(NUMERIC)) return NUMERIC;
  if (hints.has(INTEGER)) return named && isNumberType(named) ? named : INTEGER;
  if (hints.has(TEXT)) return TEXT;
  // A column called a, b or x is from a textbook, where all is numbers.
  return named ?? (isKey || columns[0].name.length === 1 ? INTEGER : TEXT);
}

function schemaOf(table: DraftTable): TableSchema {
  const columns = [...table.columns.values()];
  const key = primaryKeyOf(table);
  return {
    kind: 'table',
    name: table.name,
    columns: columns.map((column) => ({
      name: column.name,
      declared: typeOf(column),
      notNull: column === key,
    })),
    keys: key ? [{ columns: [columns.indexOf(key)], primary: true, nullsDistinct: true }] : [],
    foreignKeys: [],
    checks: [],
    bucketedBy: [],
  };
}

export function settleTypes(
  query: Query,
  tables: ReadonlyMap<string, DraftTable>,
  stored: Schema,
  mentions: Reading['mentions'],
): void {
  const guessed = new Set(
    [...tables.values()]
      .flatMap(({ columns }) => [...columns.values()].map(({ domain }) => domain.root))
      .filter(({ type }) => type === undefined),
  );
  for (const domain of guessed) domain.type = guessType(domain);

  const schema: Schema = {
    resolve(parts) {
      const table = tables.get(folded(parts[parts.length - 1]));
      return findStored(parts, stored) ?? (table ? schemaOf(table) : stored.resolve(parts));
    },
  };
  let bindings = 0;
  function firstError(): SqlError | undefined {
    bindings++;
    const plan = orSqlError(() => bindQuery(query, schema, { notes: [], unrunnable: [] }));
    return plan instanceof SqlError ? plan : undefined;
  }

  /** Retypes what the error names, singly or all at once, until the binder gets further. */
  function mend({ span }: SqlError, passed: readonly SqlError[]): boolean {
    const named = mentions.filter((mention) => span && contains(span, mention.span));
    const suspects = [...new Set(named.map(({ domain }) => domain.root))].filter((domain) =>
      guessed.has(domain),
    );
    for (const group of [...suspects.map((suspect) => [suspect]), suspects]) {
      const before = group.map(({ type }) => type);
      for (const type of CANDIDATES) {
        if (bindings > MOST_BINDINGS) break;
        for (const domain of group) domain.type = type;
        const next = firstError();
        if (!next || !passed.some((each) => each.span && contains(each.span, next.span))) {
          return true;
        }
      }
      group.forEach((domain, i) => (domain.type = before[i]));
    }
    return false;
  }

  const passed: SqlError[] = [];
  for (let error = firstError(); error; error = firstError()) {
    passed.push(error);
    if (!mend(error, passed)) return;
  }
}
