/** What a set of workloads is, and how its seeded tables are written. */

/** One schema, and queries that every compared engine runs unchanged. Each gives one value. */
export interface Workloads {
  setupSql(size: number): string;
  /** On the join keys, for the peers that can use them. */
  readonly indexes: string;
  queries(size: number): Record<string, string>;
}

/** As SQL writes it. */
export type Cell = number | string | null;

const ROWS_PER_INSERT = 5000;

export function randomBelow(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export function table(
  name: string,
  columns: string,
  size: number,
  row: (index: number) => Cell[],
): string {
  const statements = [`CREATE TABLE ${name} (${columns});`];
  for (let first = 0; first < size; first += ROWS_PER_INSERT) {
    const length = Math.min(ROWS_PER_INSERT, size - first);
    const rows = Array.from({ length }, (_, i) => row(first + i).map((cell) => cell ?? 'NULL'));
    const tuples = rows.map((cells) => `(${cells.join()})`);
    statements.push(`INSERT INTO ${name} VALUES ${tuples.join()};`);
  }
  return statements.join('\n');
}
