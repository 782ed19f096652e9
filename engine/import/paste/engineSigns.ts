/** Which engine a paste comes from, where its prompts or its definitions show that. */
import type { DialectName } from '../../dialects/names.ts';
import type { Statement } from './statementBuffer.ts';

export interface PastedEngine {
  /** The dialect that it has, or is a relative of. Absent for an engine that we do not model. */
  readonly dialect?: DialectName;
  /** Its own name, where it only follows that dialect. */
  readonly relative?: string;
  /** The text that shows it. */
  readonly sign: string;
}

type Sign = readonly [pattern: RegExp, dialect?: DialectName, relative?: string];

/** The first that matches counts. */
const PROMPTS: readonly Sign[] = [
  [/^mariadb\b/i, 'mysql', 'MariaDB'],
  [/^tidb\b/i, 'mysql', 'TiDB'],
  [/^(?:dolt\b|\w+\/(?:main|master)\*?>)/i, 'mysql', 'Dolt'],
  [/^starrocks\b/i, 'mysql', 'StarRocks'],
  [/^mysql\b/i, 'mysql'],
  [/^(?:turso|limbo|libsql)\b/i, 'sqlite', 'Turso'],
  [/^sqlite3?\b/i, 'sqlite'],
  [/^(?:duckdb\b|(?:[\w.]+ )?D$|[🟡⚫]◗)/u, 'duckdb'],
  [/^(?:cockroach|crate|materialize|datafusion|presto|trino|spark|hive|beeline|impala|flink)/i],
  [/^(?:snowsql|bq|doris|1>$|\d+: jdbc:)|:\)$|:26257\//i],
  [/=[*!?^]?[#>]$/, 'postgres'],
];

/** Relatives come before their dialects, and engines with look-alike words before both. */
const DEFINITIONS: readonly Sign[] = [
  [
    /\bengine\s*=\s*(?:\w*mergetree|tinylog)\b|\bvarchar2\b|\busing (?:parquet|delta)\b|^\s*upsert\b/i,
  ],
  [
    /\/\*T!\[\w+\]|\bauto_random\b|\btidb_\w+|\btiflash replica\b|\bshard_row_id_bits\b/i,
    'mysql',
    'TiDB',
  ],
  [/\bengine\s*=\s*aria\b|\/\*M!\d+|\butf8mb4_uca1400\w*/i, 'mysql', 'MariaDB'],
  [/\bcall dolt_\w+/i, 'mysql', 'Dolt'],
  [/\bengine\s*=\s*olap\b|\bduplicate key\s*\(/i, 'mysql', 'StarRocks or Doris'],
  [
    /\bengine\s*=?\s*(?:innodb|myisam)\b|\bauto_increment\b|\bdefault charset\b|\butf8mb4\w*/i,
    'mysql',
  ],
  [/\b(?:big|small|tiny|medium)?int(?:\(\d+\))? unsigned\b|\b(?:big)?int\(\d+\)/i, 'mysql'],
  [
    /\bprimary key\s+autoincrement\b|\bwithout rowid\b|(?<=\)\s*)strict\s*;?\s*$|\bpragma foreign_keys\b/i,
    'sqlite',
  ],
  [
    /(?<=\w )u(?:tiny|small|big|huge)int\b|\bhugeint\b|\buinteger\b|\bcreate (?:or replace )?macro\b|\bpragma (?:enable_verification|disable_optimizer)\b/i,
    'duckdb',
  ],
  [
    /(?<=[(,]\s*(?:\w+|"") +)(?:big|small)?serial\b|\bpg_catalog\.set_config\b|\bstandard_conforming_strings\b/i,
    'postgres',
  ],
];

/** Versioned comments stay, since they are signs. */
const QUOTED_OR_COMMENT = /'(?:[^'\\]|\\.)*'|"[^"]*"|`[^`]*`|--.*|\/\*(?![TM]?!)[^]*?\*\//g;
const HOLDS_ROWS = /^(?:insert|replace|copy)\b/i;
const MOST_CHARACTERS = 10_000;

function firstSign(signs: readonly Sign[], texts: readonly string[]): PastedEngine | undefined {
  for (const [pattern, dialect, relative] of signs) {
    for (const text of texts) {
      const sign = pattern.exec(text)?.[0].trim();
      if (sign !== undefined) return { dialect, relative, sign };
    }
  }
  return undefined;
}

export function engineOf(
  prompts: readonly string[],
  statements: readonly Statement[],
): PastedEngine | undefined {
  const shells = prompts.flatMap((prompt) => {
    const shell = firstSign(PROMPTS, [prompt]);
    return shell ? [{ ...shell, sign: prompt }] : [];
  });
  // A report that holds two engines against each other is in neither's dialect.
  if (new Set(shells.map(({ dialect }) => dialect)).size > 1) return undefined;
  const definitions = statements
    .filter(({ kind, head }) => kind !== 'query' && !HOLDS_ROWS.test(head))
    .map(({ text }) => text.slice(0, MOST_CHARACTERS).replace(QUOTED_OR_COMMENT, '""'));
  const defined = firstSign(DEFINITIONS, definitions);
  const shell = shells.find(({ relative }) => relative) ?? shells.at(0);
  // MySQL's own client is its relatives' too.
  const isRelative = defined?.relative && defined.dialect === shell?.dialect && !shell?.relative;
  return isRelative ? defined : (shell ?? defined);
}
