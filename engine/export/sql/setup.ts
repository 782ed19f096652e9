/** Writes the tables and views that a setup left behind, whatever dialect it was in. */
import { bindQuery } from '../../bind/query.ts';
import type { ForeignKey, TableSchema, UniqueKey, ViewSchema } from '../../catalog/schema.ts';
import { findByName } from '../../sql/names.ts';
import { syntaxParts } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Value } from '../../types/type.ts';
import { declarationsFor, NO_DECLARATIONS, type Declarations } from './declarations.ts';
import { DIALECT_NAMES, type Dialect, type Translation } from './dialect.ts';
import type { GivenInputs } from './inputs.ts';
import { fitsMysqlKey, fittedToMysql, MYSQL_COLLATION } from './mysqlLimits.ts';
import { nameIn, stringIn } from './quoting.ts';
import { respell } from './respell.ts';
import { sessionSettings } from './session.ts';
import { storageFor, type Storage } from './storage.ts';
import { unknownNotes, withoutUnknownRules } from './unknowns.ts';
import { withRowListsAsTables } from './views.ts';

interface SetupInputs extends GivenInputs {
  /** Leaves the comparison of text to the engine, though the setup's own dialect does otherwise. */
  readonly hasDefaultCollation?: boolean;
}

type Relation = TableSchema | ViewSchema;

const ROWS_PER_INSERT = 1000;
/** Presto needs a count, and the catalog keeps none. Any will do, if all tables share it. */
const BUCKET_COUNT = 4;

function dependenciesOf(relation: Relation, all: readonly Relation[]): Relation[] {
  if (relation.kind === 'table') {
    return all.filter(({ name }) => relation.foreignKeys.some(({ table }) => table === name));
  }
  const named = all.map((other) => ({ name: other.path?.at(-1) ?? other.name, other }));
  return syntaxParts(relation.query)
    .flatMap((part) =>
      part.kind === 'table' ? findByName(named, part.parts[part.parts.length - 1]) : [],
    )
    .map(({ other }) => other);
}

/** Each after those that it refers to, as far as cycles allow. */
function inDependencyOrder(relations: readonly Relation[]): Relation[] {
  const seen = new Set<Relation>();
  const ordered: Relation[] = [];
  const visit = (relation: Relation): void => {
    if (seen.has(relation)) return;
    seen.add(relation);
    dependenciesOf(relation, relations).forEach(visit);
    ordered.push(relation);
  };
  relations.filter(({ kind }) => kind === 'table').forEach(visit);
  relations.forEach(visit);
  return ordered;
}

/** Text that names every type and function that the relation needs. */
function declarationsUsedBy(relation: Relation): string {
  if (relation.kind === 'view') return relation.source.text;
  return relation.columns.map(({ declared }) => declared.name).join(' ');
}

class ScriptWriter {
  private readonly setup: Setup;
  private readonly dialect: Dialect;
  private readonly inputs: SetupInputs;
  private readonly declarations: Declarations;
  private readonly tables = new Map<string, { schema: TableSchema; storage: Storage[] }>();
  private readonly created = new Set<string>();
  /** Foreign keys that can be added only when every table is filled. */
  private readonly alterations: Translation[] = [];

  constructor(setup: Setup, dialect: Dialect, queries: string, inputs: SetupInputs) {
    this.setup = setup;
    this.dialect = dialect;
    this.inputs = inputs;
    const uses = [queries, ...setup.relations.map(declarationsUsedBy)].join('\n');
    this.declarations = dialect === 'postgres' ? declarationsFor(setup, uses) : NO_DECLARATIONS;
    for (const schema of setup.relations) {
      if (schema.kind !== 'table') continue;
      const storage = schema.columns.map(({ declared }, position) =>
        storageFor(declared, this.valuesOf(schema)[position], dialect, this.declarations.types),
      );
      const fitted = dialect === 'mysql' ? fittedToMysql(schema, storage) : storage;
      this.tables.set(schema.name, { schema, storage: fitted });
    }
  }

  write(): Translation[] {
    const relations = inDependencyOrder(this.setup.relations);
    const plain = (sql: string): Translation => ({ sql, notes: [] });
    const tables = relations.filter((relation) => relation.kind === 'table');
    const views = relations.filter((relation) => relation.kind === 'view');
    return [
      ...(this.keepsCollation ? [] : sessionSettings(this.setup, this.dialect)),
      ...this.declarations.beforeTables.map(plain),
      ...tables.flatMap((table) => [this.createTable(table), ...this.inserts(table)]),
      ...this.declarations.afterTables.map(plain),
      ...views.map((view) => this.createView(view)),
      ...this.alterations,
    ];
  }

  /** Whether MySQL may compare text as it does by default. */
  private get keepsCollation(): boolean {
    const isWanted = this.inputs.hasDefaultCollation ?? this.setup.schema.dialect.name === 'mysql';
    return this.dialect === 'mysql' && isWanted;
  }

  private name(name: string): string {
    return nameIn(name, this.dialect);
  }

  private valuesOf({ name, columns }: TableSchema): readonly (readonly Value[])[] {
    return this.setup.data.get(name)?.columns ?? columns.map(() => []);
  }

  private storageOf(table: string): readonly Storage[] {
    return this.tables.get(table)?.storage ?? [];
  }

  private columnList(table: string, positions: readonly number[]): string {
    const columns = this.tables.get(table)?.schema.columns ?? [];
    return `(${positions.map((position) => this.name(columns[position].name)).join(', ')})`;
  }

  /** An index needs values that stay distinct there, and a type that it can hold. */
  private canIndex(table: string, positions: readonly number[]): boolean {
    const isIndexable = ({ type, loss }: Storage): boolean =>
      loss === undefined && !(this.dialect === 'duckdb' && type === 'INTERVAL');
    return (
      this.dialect !== 'presto' &&
      !this.isTooWide(table, positions) &&
      positions.every((at) => isIndexable(this.storageOf(table)[at]))
    );
  }

  private isTooWide(table: string, positions: readonly number[]): boolean {
    const storage = this.storageOf(table);
    return this.dialect === 'mysql' && !fitsMysqlKey(positions.map((at) => storage[at]));
  }

  private key(table: string, { columns, primary, nullsDistinct }: UniqueKey): string[] {
    if (!this.canIndex(table, columns)) return [];
    const nulls = this.dialect === 'postgres' && !nullsDistinct ? ' NULLS NOT DISTINCT' : '';
    return [`${primary ? 'PRIMARY KEY' : `UNIQUE${nulls}`} ${this.columnList(table, columns)}`];
  }

  private foreignKey(
    child: string,
    { columns, table, references, matchFull }: ForeignKey,
  ): string[] {
    const { dialect } = this;
    if (!this.tables.has(table)) return [];
    const comparable = ({ type, text }: Storage): string => {
      if (dialect === 'postgres') return type.replace(/^(BIGINT|INTEGER)$|\(.*/, '');
      return text ? 'VARCHAR' : type;
    };
    const typesMatch = columns.every(
      (position, i) =>
        comparable(this.storageOf(child)[position]) ===
        comparable(this.storageOf(table)[references[i]]),
    );
    const canIndex = this.canIndex(table, references) && !this.isTooWide(child, columns);
    if (dialect === 'datafusion' || !typesMatch || !canIndex) return [];
    const parent = `${this.name(table)} ${this.columnList(table, references)}`;
    const match = matchFull && dialect === 'postgres' ? ' MATCH FULL' : '';
    const clause = `FOREIGN KEY ${this.columnList(child, columns)} REFERENCES ${parent}${match}`;
    if (this.created.has(table)) return [clause];
    // SQLite checks only on request. DuckDB can neither add a key later nor fill such a table.
    if (dialect === 'sqlite') return [clause];
    if (dialect !== 'duckdb') {
      this.alterations.push({ sql: `ALTER TABLE ${this.name(child)} ADD ${clause}`, notes: [] });
    }
    return [];
  }

  private tableOptions({ columns, bucketedBy }: TableSchema): string {
    if (this.dialect === 'presto' && bucketedBy.length > 0) {
      const names = bucketedBy.map((at) => stringIn(columns[at].name.toLowerCase(), 'presto'));
      return ` WITH (bucketed_by = ARRAY[${names.join(', ')}], bucket_count = ${BUCKET_COUNT})`;
    }
    // Its default takes 'a' and 'A' for one value, and utf8mb4_bin does so with 'a' and 'a '.
    return this.dialect === 'mysql' && !this.keepsCollation ? ` COLLATE ${MYSQL_COLLATION}` : '';
  }

  private createTable(table: TableSchema): Translation {
    const { name, columns, keys, foreignKeys } = table;
    const storage = this.storageOf(name);
    const elements = [
      ...columns.map(
        (column, i) =>
          `${this.name(column.name)} ${storage[i].type}${column.notNull ? ' NOT NULL' : ''}`,
      ),
      ...keys.flatMap((key) => this.key(name, key)),
      ...foreignKeys.flatMap((key) => this.foreignKey(name, key)),
    ];
    this.created.add(name);
    const losses = storage.flatMap(({ loss }, i) =>
      loss ? [`In ${name}.${columns[i].name}: ${DIALECT_NAMES[this.dialect]} ${loss}.`] : [],
    );
    const lostKeys = keys
      .filter((key) => this.isTooWide(name, key.columns))
      .map((key) => this.columnList(name, key.columns))
      .map((list) => `In ${name}: MySQL cannot index ${list}, so that key is left out.`);
    return {
      sql: `CREATE TABLE ${this.name(name)} (\n  ${elements.join(',\n  ')}\n)${this.tableOptions(table)}`,
      notes: [...unknownNotes(table, this.setup), ...losses, ...lostKeys],
    };
  }

  private inserts(table: TableSchema): Translation[] {
    const storage = this.storageOf(table.name);
    const columns = this.valuesOf(table);
    const rows = (columns.at(0) ?? []).map((_, row) => {
      const literals = columns.map(({ [row]: value }, i) =>
        value === null ? 'NULL' : storage[i].literal(value),
      );
      return `(${literals.join(', ')})`;
    });
    return Array.from({ length: Math.ceil(rows.length / ROWS_PER_INSERT) }, (_, batch) => {
      const values = rows.slice(batch * ROWS_PER_INSERT, (batch + 1) * ROWS_PER_INSERT);
      return {
        sql: `INSERT INTO ${this.name(table.name)} VALUES\n  ${values.join(',\n  ')}`,
        notes: [],
      };
    });
  }

  private createView({ name, columns, query, source }: ViewSchema): Translation {
    const { sql } = respell(source, query, this.dialect, this.setup, this.inputs);
    // A view may name only its first columns, and most engines want all of them or none.
    const named =
      columns.length === 0 ? [] : bindQuery(query, this.setup.schema, { notes: [] }).columns;
    const names = named.map((column, i) => this.name(columns.at(i)?.text ?? column.name));
    const list = names.length === 0 ? '' : ` (${names.join(', ')})`;
    return { sql: `CREATE VIEW ${this.name(name)}${list} AS\n${sql}`, notes: [] };
  }
}

/** `queries` is the SQL that will run on it, which may need the user's types and functions. */
export function translateSetup(
  setup: Setup,
  dialect: Dialect,
  queries = '',
  inputs: SetupInputs = {},
): Translation[] {
  return new ScriptWriter(
    withoutUnknownRules(withRowListsAsTables(setup)),
    dialect,
    queries,
    inputs,
  ).write();
}
