/** Two queries that agree on their data, and not on all data. */
export const EXAMPLE = {
  setup: `CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers);

INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (5, 'Cy');
INSERT INTO orders VALUES (10, 1), (12, 2);
`,
  left: `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`,
  right: `SELECT name
FROM customers c
WHERE NOT EXISTS (
  SELECT 1 FROM orders o
  WHERE o.customer_id = c.id
)`,
};
