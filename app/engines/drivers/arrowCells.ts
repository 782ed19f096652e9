/** DuckDB's Arrow values as text. Arrow's own getters round decimals, timestamps and intervals. */
import { DataType, TimeUnit, type Data, type Vector } from 'apache-arrow';
import { arrayOf, ArrayValue } from '../../../engine/types/array.ts';
import { formatDate, formatTimestamp } from '../../../engine/types/dateText.ts';
import { INTERVAL } from '../../../engine/types/interval.ts';
import { Interval } from '../../../engine/types/intervalValue.ts';
import { TEXT } from '../../../engine/types/text.ts';
import { TIME } from '../../../engine/types/time.ts';
import type { Cell } from '../../../engine/protocol.ts';

const NANOS_IN = new Map([
  [TimeUnit.SECOND, 1_000_000_000n],
  [TimeUnit.MILLISECOND, 1_000_000n],
  [TimeUnit.MICROSECOND, 1000n],
]);

/** The `width` bytes of one value. */
function bytesOf(data: Data, row: number, width: number): DataView {
  const { buffer, byteOffset } = data.values as ArrayBufferView;
  return new DataView(buffer, byteOffset + row * width, width);
}

function decimalText(bytes: DataView, scale: number): string {
  const whole = (bytes.getBigInt64(8, true) << 64n) + bytes.getBigUint64(0, true);
  const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${whole < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? '.' : ''}${digits.slice(point)}`;
}

function intervalText(bytes: DataView): string {
  const micros = Number(bytes.getBigInt64(8, true) / 1000n);
  return INTERVAL.format(new Interval(bytes.getInt32(0, true), bytes.getInt32(4, true), micros));
}

function bytesText(bytes: Uint8Array): string {
  return `\\x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** As PostgreSQL prints an array. */
function listText(items: Vector<DataType>): string {
  return arrayOf(TEXT).format(new ArrayValue(cellsOf(items)));
}

/** One column of one record batch. */
export function cellsOf(column: Vector<DataType>): Cell[] {
  const { type } = column;
  const [data] = column.data;
  return Array.from({ length: column.length }, (_, row): Cell => {
    if (!column.isValid(row)) return null;
    if (DataType.isDecimal(type)) return decimalText(bytesOf(data, row, 16), type.scale);
    if (DataType.isDate(type)) return formatDate(bytesOf(data, row, 4).getInt32(0, true));
    if (DataType.isInterval(type)) return intervalText(bytesOf(data, row, 16));
    if (DataType.isTimestamp(type)) {
      const nanos = bytesOf(data, row, 8).getBigInt64(0, true) * (NANOS_IN.get(type.unit) ?? 1n);
      return formatTimestamp(nanos / 1000n);
    }
    if (DataType.isTime(type)) {
      return TIME.format(Number(bytesOf(data, row, 8).getBigInt64(0, true)));
    }
    if (DataType.isList(type)) return listText(column.get(row) as Vector<DataType>);
    const value: unknown = column.get(row);
    if (value instanceof Uint8Array) return bytesText(value);
    return value === null ? null : String(value as string);
  });
}
