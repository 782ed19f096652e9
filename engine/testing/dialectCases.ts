/** Holds a dialect's answers against those of its real engine. */
import { beforeAll, expect, it } from 'vitest';
import type { DialectName } from '../dialects/names.ts';
import { openDatabase } from '../open.ts';
import type { Cell } from '../types/type.ts';
import type { RealEngine } from './realEngines.ts';

export const PARTS = `
  CREATE TABLE parts (id INT PRIMARY KEY, qty INT, lot INT, mass DOUBLE, label VARCHAR(9), code VARCHAR(9), made DATE);
  INSERT INTO parts VALUES
    (1, 7, 2, 2.5, 'Bolt', '7', '2023-03-31'), (2, NULL, 2, -0.5, 'bolt', '07', NULL),
    (3, -9, 0, NULL, NULL, '2.5', '2024-12-30'), (4, 0, NULL, 4, 'nut_x', NULL, '2024-02-29'),
    (5, 7, 3, 0, 'Washer', '-9', '2023-03-01');
  CREATE TABLE bins (lot INT, size INT);
  INSERT INTO bins VALUES (2, 7), (2, NULL), (3, 1), (NULL, 5);`;

/** One query a line. Their order counts where they end in ORDER BY. */
export function agreesWithEngine(
  dialect: DialectName,
  start: () => Promise<RealEngine>,
  queries: string,
): void {
  const ours = openDatabase(PARTS, { dialect });
  let real: RealEngine;
  beforeAll(async () => {
    real = await start();
    real.load(PARTS);
  }, 60_000);

  it.each(queries.trim().split(/\n\s*/))('%s', (sql) => {
    const listed = (rows: Cell[][]): string[] => {
      const lines = rows.map((row) => JSON.stringify(row));
      return /ORDER BY[^()]*$/.test(sql) ? lines : lines.sort();
    };
    const expected = listed(real.rows(sql));
    for (const optimize of [false, true]) {
      const { columns, rows } = ours.query(sql, { optimize });
      expect(listed(rows)).toEqual(expected);
      const liars = columns.filter(
        ({ nullable }, i) => !nullable && rows.some((row) => row[i] === null),
      );
      expect(liars).toEqual([]);
    }
  });
}
