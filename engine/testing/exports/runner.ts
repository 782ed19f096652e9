/** What DataFusion's and DuckDB's runners do alike with an exported test of one query. */
import { parseSlt } from '../../import/slt/parse.ts';

export interface ExportedTest {
  /** The query comes last. */
  readonly statements: readonly string[];
  readonly letters: string;
  readonly sortsRows: boolean;
  readonly expected: readonly string[];
}

export function readExported(text: string): ExportedTest {
  const records = [...parseSlt(text.split('\n'))].filter((record) => record.kind !== 'directive');
  const query = records.at(-1);
  if (query?.kind !== 'query') throw new Error('The test does not end in a query.');
  return {
    statements: records.map(({ sql }) => sql),
    letters: query.types,
    sortsRows: query.sort === 'rowsort',
    expected: query.expected ?? [],
  };
}

/** Only the engine's rows are sorted, by the bytes of their text, and never the expected ones. */
export function linesOf(
  rows: readonly string[][],
  test: ExportedTest,
  separator: string,
): string[] {
  const bytes = (row: readonly string[]): Buffer => Buffer.from(row.join('\0'));
  const sorted = test.sortsRows ? rows.toSorted((a, b) => bytes(a).compare(bytes(b))) : rows;
  return sorted.map((row) => row.join(separator));
}
