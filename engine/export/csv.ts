import Papa from 'papaparse';
import type { Answer } from '../judge/answer.ts';
import type { Plan } from '../plan/node.ts';
import { formatValue } from '../types/format.ts';
import type { Exported } from './exported.ts';

const FORMULA = /^[=+\-@\t\r]/;

/** As PostgreSQL's COPY writes it: NULL is an empty field, and empty text is `""`. */
export function csv(
  { rows, types, status, error }: Answer,
  { columns, resultText }: Plan,
): Exported {
  if (status === 'error') {
    return { refusal: `This plan has no rows, because it fails. ${error?.message}` };
  }
  let defused = false;
  const asText = (text: string): string => {
    defused ||= FORMULA.test(text);
    return FORMULA.test(text) ? `'${text}` : text;
  };
  const cells = rows.map((row) =>
    types.map((type, i) =>
      typeof row[i] === 'string' ? asText(row[i]) : formatValue(row[i], type, resultText),
    ),
  );
  const table = [columns.map(({ name }) => asText(name)), ...cells];
  const remarks = [
    'NULL is an empty field, and empty text is "".',
    ...(defused ? ["Text that a spreadsheet would run as a formula has a ' put before it."] : []),
    ...(status === 'stopped' ? ['The run was stopped, so these are only its first rows.'] : []),
  ];
  return { text: `${Papa.unparse(table, { quotes: (cell) => cell === '' })}\r\n`, remarks };
}
