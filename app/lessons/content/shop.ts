/** The tables of the lessons on plans, so that a student has to learn them only once. */
export const SHOP = `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer NOT NULL, total integer NOT NULL);
INSERT INTO orders VALUES (10, 1, 50), (11, 1, 20), (12, 1, 40), (13, 2, 10);`;
