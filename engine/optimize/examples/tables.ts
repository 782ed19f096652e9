/** The small tables that the guards' examples run on. Each holds a NULL, a zero or a row without a match. */

export interface GuardExample {
  readonly setup: string;
  readonly query: string;
}

export function on(setup: string, queries: Record<string, string>): [string, GuardExample][] {
  return Object.entries(queries).map(([guard, query]) => [guard, { setup, query }]);
}

export const USERS = `CREATE TABLE users (
  id INT PRIMARY KEY,
  name TEXT NOT NULL,
  age INT
);
INSERT INTO users VALUES
  (1, 'Ada', 30), (2, 'Bo', NULL), (3, 'Cy', 0);
`;

export const SHOP = `${USERS}
CREATE TABLE orders (
  id INT PRIMARY KEY,
  user_id INT REFERENCES users (id),
  total INT
);
INSERT INTO orders VALUES
  (10, 1, 5), (11, 1, NULL), (12, NULL, 0);
`;

export const PRICES = `CREATE TABLE prices (amount NUMERIC NOT NULL);
INSERT INTO prices VALUES (1.5), (1.50);
`;

export const DRIFTS = `CREATE TABLE drifts (metres DOUBLE PRECISION NOT NULL);
INSERT INTO drifts VALUES (1e17), (-1e17);
`;

export const LOCKERS = `CREATE TABLE lockers (id INT PRIMARY KEY, pin INT UNIQUE);
INSERT INTO lockers VALUES (1, 4821), (2, NULL), (3, NULL);
`;

export const BUCKETS = `CREATE TABLE guests (badge INT NOT NULL)
  WITH (bucketed_by = ARRAY['badge'], bucket_count = 4);
CREATE TABLE banned (badge INT)
  WITH (bucketed_by = ARRAY['badge'], bucket_count = 4);
INSERT INTO guests VALUES (1), (2);
INSERT INTO banned VALUES (1), (NULL);
`;
