import type { ReadySchema } from './schema.ts';

export const SHOP: ReadySchema = {
  name: 'Shop',
  summary: 'Four tables, with guest orders, unsold products and missing discounts.',
  setup: `CREATE TABLE customers (
  id integer PRIMARY KEY,
  name text NOT NULL,
  city text
);

CREATE TABLE products (
  id integer PRIMARY KEY,
  title text NOT NULL,
  price numeric(8,2) NOT NULL CHECK (price > 0)
);

-- A guest's order has no customer.
CREATE TABLE orders (
  id integer PRIMARY KEY,
  customer_id integer REFERENCES customers,
  placed date NOT NULL,
  shipped date
);

CREATE TABLE items (
  order_id integer REFERENCES orders,
  product_id integer REFERENCES products,
  quantity integer NOT NULL CHECK (quantity > 0),
  discount numeric(3,2),
  PRIMARY KEY (order_id, product_id)
);

INSERT INTO customers VALUES
  (1, 'Ada', 'Oslo'),
  (2, 'Bo', 'Lima'),
  (3, 'Cy', NULL),
  (4, 'Di', 'Oslo');

INSERT INTO products VALUES
  (1, 'Kettle', 30.00),
  (2, 'Mug', 6.50),
  (3, 'Teapot', 22.00),
  (4, 'Tray', 14.00);

INSERT INTO orders VALUES
  (10, 1, '2024-03-01', '2024-03-03'),
  (11, 1, '2024-03-09', NULL),
  (12, 2, '2024-03-12', '2024-03-20'),
  (13, NULL, '2024-04-02', '2024-04-03'),
  (14, 3, '2024-04-05', NULL);

INSERT INTO items VALUES
  (10, 1, 1, NULL),
  (10, 2, 4, 0.10),
  (11, 3, 1, NULL),
  (12, 2, 2, 0.25),
  (13, 1, 1, 0.05),
  (14, 2, 6, NULL);
`,
  examples: [
    {
      title: 'A NOT IN that finds nobody',
      query: `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`,
    },
    {
      title: 'A WHERE that undoes a LEFT JOIN',
      query: `SELECT c.name, o.placed
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.placed >= DATE '2024-03-05'`,
    },
    {
      title: 'Takings by product',
      query: `WITH sold AS (
  SELECT
    i.product_id,
    SUM(i.quantity) AS units,
    MAX(i.discount) AS best_discount
  FROM items i
  JOIN orders o ON o.id = i.order_id
  WHERE o.shipped IS NOT NULL
  GROUP BY i.product_id
)
SELECT
  p.title,
  s.units * p.price AS takings,
  s.best_discount
FROM products p
LEFT JOIN sold s ON s.product_id = p.id
ORDER BY p.title`,
    },
  ],
};
