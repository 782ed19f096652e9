/** What the three models of Presto's report share. */
export const PRESTO_REPORT = {
  engine: 'Presto',
  url: 'https://github.com/prestodb/presto/issues/27643',
  report: '#27643',
  kind: 'mark-join',
  family: 'bucketed-semi-join',
} as const;

export const CUSTOMERS_AND_ORDERS = `CREATE TABLE customers (
  id INTEGER NOT NULL,
  name TEXT NOT NULL
) WITH (bucketed_by = ARRAY['id'], bucket_count = 4);

CREATE TABLE orders (
  id INTEGER NOT NULL,
  customer_id INTEGER
) WITH (bucketed_by = ARRAY['customer_id'], bucket_count = 4);

INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (5, 'Cy');
INSERT INTO orders VALUES (10, 1), (11, NULL), (12, 2);
`;
