/** Each column's letter in a record's header, and its values as that runner prints them. */
import { runnerText, type Flavour } from '../../import/slt/runnerText.ts';
import { parseQuery } from '../../sql/parse.ts';
import type { Setup } from '../../statements/setup.ts';
import { findCast } from '../../types/casts.ts';
import { formatValue } from '../../types/format.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  INTEGER,
  TEXT,
  TIMESTAMP,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { Numeric } from '../../types/numeric.ts';
import type { Category, SqlType, Value } from '../../types/type.ts';
import type { AnsweredQuery } from '../exported.ts';
import { arrowTypesOf, type ArrowType } from './arrowTypes.ts';

export interface RunnerColumn {
  readonly letter: string;
  readonly text: (value: Value) => string;
  /** Of a decimal. */
  readonly places?: number;
}

const DATAFUSION_LETTERS: Partial<Record<Category, string>> = {
  boolean: 'B',
  number: 'R',
  moment: 'P',
  time: 'D',
  interval: '?',
  array: '?',
  bytes: '?',
};

function datafusionLetter(type: SqlType): string {
  if (type === UNKNOWN_TYPE) return '?';
  if (type === INTEGER || type === BIGINT) return 'I';
  return type === DATE ? 'D' : (DATAFUSION_LETTERS[type.category] ?? 'T');
}

function datafusionColumn(ours: SqlType, { type, places }: ArrowType): RunnerColumn {
  const cast = type.category === 'moment' ? findCast(ours, type, 'explicit') : undefined;
  return {
    letter: datafusionLetter(type),
    places,
    text(value) {
      if (type === TEXT) return runnerText(formatValue(value, ours), TEXT, 'datafusion');
      if (cast && value !== null) return runnerText(cast.run(value), type, 'datafusion');
      return runnerText(value, ours, 'datafusion', places);
    },
  };
}

/** Its runner compares numbers by value, but sorts their text, in which all have one scale. */
function duckdbColumn(type: SqlType, values: readonly Value[]): RunnerColumn {
  const places = values.reduce<number | undefined>(
    (most, value) => (value instanceof Numeric ? Math.max(most ?? 0, value.scale) : most),
    undefined,
  );
  const isWhole = type === BOOLEAN || type === INTEGER || type === BIGINT;
  const otherwise = type.category === 'number' ? 'R' : 'T';
  return {
    letter: isWhole ? 'I' : otherwise,
    text: (value) => runnerText(value, type, 'duckdb', places),
  };
}

export function runnerColumns(
  { sql, plan, answer: { types, rows } }: AnsweredQuery,
  setup: Setup,
  flavour: Flavour,
): RunnerColumn[] {
  const arrowTypes = arrowTypesOf(parseQuery(sql, [], setup.schema.dialect.grammar), plan, setup);
  return types.map((type, i) => {
    if (flavour === 'datafusion') return datafusionColumn(type, arrowTypes[i]);
    const values = rows.map((row) => row[i]);
    // Neither gives a zone to a truncated date, as PostgreSQL does.
    return duckdbColumn(arrowTypes[i].type === TIMESTAMP ? TIMESTAMP : type, values);
  });
}
