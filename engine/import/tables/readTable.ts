import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import { readColumns } from './columns.ts';
import { cleanText, countOf, decode } from './decode.ts';
import { readDelimited } from './delimited.ts';
import { findFrame } from './frame.ts';
import { readFramed } from './framed.ts';
import type { ImportedTable } from './model.ts';
import type { Reading } from './reading.ts';

/** Text that would pass for a CSV file of nonsense. */
const OTHER_FORMS = [
  {
    pattern: /^(?:[-─]\[ RECORD 1 \]|\*{5,} 1\. row \*{5,})/m,
    problem: 'starts a list of records. Print the result as a table, without \\x or \\G.',
  },
  {
    pattern: /^(?:create table \S.*\(|insert into \S.*(?:\(|values)|COPY .* FROM stdin;)/im,
    problem: 'is SQL and not a table. Paste it into the setup SQL.',
  },
  {
    pattern: /^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/,
    problem: 'is JSON, which cannot be imported. Export the table as CSV.',
  },
];

/** Reads a table from a paste or a file. `reading` holds the choices, and collects the doubts. */
export function readTable(input: string | Uint8Array, reading: Reading): ImportedTable {
  reading.source = typeof input === 'string' ? input : decode(input, reading);
  const text = cleanText(reading.source, reading);
  if (text.trim() === '') {
    throw new SqlError('syntax', 'There is no table here: the text is empty.', {
      start: 0,
      end: 0,
    });
  }
  const frame = findFrame(text);
  if (!frame) refuseOtherForms(text, reading);
  const table = frame ? readFramed(text, frame, reading) : readDelimited(text, reading);
  checkLimit('columns', table.header.length);
  checkLimit('tableRows', table.rows.length);
  return readColumns(table, reading);
}

function refuseOtherForms(text: string, reading: Reading): void {
  const head = text.slice(0, 5000);
  for (const { pattern, problem } of OTHER_FORMS) {
    const before = head.slice(0, pattern.exec(head)?.index);
    const isInCsv = countOf(before, '"') % 2 === 1 || /^[^\n]*\t/.test(head);
    if (before !== head && !isInCsv) throw reading.errorAt(countOf(before, '\n') + 1, problem);
  }
}
