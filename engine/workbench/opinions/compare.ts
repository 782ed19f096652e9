/** Compares another engine's rows with ours by value, whatever types it gave them. */
import { unlessFailing } from '../../base/error.ts';
import type { ResultDiff } from '../../explain/view.ts';
import type { Answer } from '../../judge/answer.ts';
import { diffAnswers } from '../../judge/diff.ts';
import { nothingInCommon } from '../../judge/twoQueries.ts';
import { findCast } from '../../types/casts.ts';
import { formatValue } from '../../types/format.ts';
import {
  BIGINT,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  TEXT,
  TIMESTAMP,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import type { Cell, SqlType, Value } from '../../types/type.ts';
import { typeNamed } from '../../types/typeNames.ts';
import type { ReplyRows } from './model.ts';

/** The type that loses nothing of either side: 0.5 must not round to our 0, nor noon to our date. */
function commonGround(ours: SqlType, inexact: boolean): SqlType {
  if (ours === INTEGER || ours === BIGINT) return NUMERIC;
  if (ours === NUMERIC && inexact) return DOUBLE;
  if (ours === UNKNOWN_TYPE || (ours.element ?? ours).isOpaque) return TEXT;
  // Spacing and the order of keys are no part of the value.
  if (ours.category === 'json') return typeNamed('jsonb');
  return ours === DATE ? TIMESTAMP : ours;
}

function readAs(cells: readonly Cell[], type: SqlType): Value[] | undefined {
  const cast = findCast(TEXT, type, 'explicit');
  return unlessFailing(() => cells.map((cell) => (cell === null || !cast ? cell : cast.run(cell))));
}

interface ColumnPair {
  readonly type: SqlType;
  readonly ours: readonly Value[];
  readonly theirs: readonly Value[];
}

function pairColumn(ours: Answer, theirs: ReplyRows, position: number): ColumnPair {
  const ourCells = ours.rows.map((row) => formatValue(row[position], ours.types[position]));
  const theirCells = theirs.rows.map((row) => row[position]);
  const type = commonGround(ours.types[position], theirs.columns[position].inexact);
  const [ourValues, theirValues] = [readAs(ourCells, type), readAs(theirCells, type)];
  return ourValues && theirValues
    ? { type, ours: ourValues, theirs: theirValues }
    : { type: TEXT, ours: ourCells, theirs: theirCells };
}

/** Order counts only under our ORDER BY, with ties free. */
export function diffReply(ours: Answer, theirs: ReplyRows): ResultDiff {
  const width = ours.types.length;
  if (theirs.columns.length !== width) return nothingInCommon(ours, theirs);
  const pairs = ours.types.map((_, position) => pairColumn(ours, theirs, position));
  const types = pairs.map(({ type }) => type);
  const ourRows = ours.rows.map((row, i) => [
    ...pairs.map((pair) => pair.ours[i]),
    ...row.slice(width),
  ]);
  const theirRows = theirs.rows.map((_, i) => pairs.map((pair) => pair.theirs[i]));
  return diffAnswers(
    { ...ours, types, rows: ourRows },
    { ...ours, types, orderTypes: [], rows: theirRows },
  );
}
