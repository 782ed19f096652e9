import type { ReadySchema } from './schema.ts';

/** It has TPC-H's names, so that queries for that benchmark run. The rows and examples are ours. */
export const WHOLESALE: ReadySchema = {
  name: 'Wholesale',
  summary: 'Eight tables shaped like TPC-H, so that its queries can be pasted in.',
  setup: `CREATE TABLE region (
  r_regionkey integer PRIMARY KEY,
  r_name text NOT NULL,
  r_comment text
);

CREATE TABLE nation (
  n_nationkey integer PRIMARY KEY,
  n_name text NOT NULL,
  n_regionkey integer NOT NULL REFERENCES region,
  n_comment text
);

CREATE TABLE supplier (
  s_suppkey integer PRIMARY KEY,
  s_name text NOT NULL,
  s_address text,
  s_nationkey integer NOT NULL REFERENCES nation,
  s_phone text,
  s_acctbal numeric(12,2),
  s_comment text
);

CREATE TABLE customer (
  c_custkey integer PRIMARY KEY,
  c_name text NOT NULL,
  c_address text,
  c_nationkey integer REFERENCES nation,
  c_phone text,
  c_acctbal numeric(12,2),
  c_mktsegment text,
  c_comment text
);

CREATE TABLE part (
  p_partkey integer PRIMARY KEY,
  p_name text NOT NULL,
  p_mfgr text,
  p_brand text,
  p_type text NOT NULL,
  p_size integer,
  p_container text,
  p_retailprice numeric(12,2) NOT NULL,
  p_comment text
);

CREATE TABLE partsupp (
  ps_partkey integer REFERENCES part,
  ps_suppkey integer REFERENCES supplier,
  ps_availqty integer,
  ps_supplycost numeric(12,2) NOT NULL,
  ps_comment text,
  PRIMARY KEY (ps_partkey, ps_suppkey)
);

CREATE TABLE orders (
  o_orderkey integer PRIMARY KEY,
  o_custkey integer NOT NULL REFERENCES customer,
  o_orderstatus text NOT NULL,
  o_totalprice numeric(12,2) NOT NULL,
  o_orderdate date NOT NULL,
  o_orderpriority text,
  o_clerk text,
  o_shippriority integer,
  o_comment text
);

CREATE TABLE lineitem (
  l_orderkey integer REFERENCES orders,
  l_partkey integer NOT NULL,
  l_suppkey integer NOT NULL,
  l_linenumber integer,
  l_quantity numeric(12,2) NOT NULL,
  l_extendedprice numeric(12,2) NOT NULL,
  l_discount numeric(3,2),
  l_tax numeric(3,2) NOT NULL,
  l_returnflag text,
  l_linestatus text NOT NULL,
  l_shipdate date,
  l_commitdate date NOT NULL,
  l_receiptdate date,
  l_shipinstruct text,
  l_shipmode text,
  l_comment text,
  PRIMARY KEY (l_orderkey, l_linenumber),
  FOREIGN KEY (l_partkey, l_suppkey) REFERENCES partsupp
);

INSERT INTO region VALUES
  (1, 'EUROPE', NULL),
  (2, 'ASIA', NULL),
  (3, 'AMERICA', 'no depot yet');

INSERT INTO nation VALUES
  (1, 'FRANCE', 1, NULL),
  (2, 'GERMANY', 1, NULL),
  (3, 'JAPAN', 2, NULL),
  (4, 'BRAZIL', 3, 'by sea only');

INSERT INTO supplier VALUES
  (1, 'North Forge', '4 Quay Road', 1, '11-555-0101', 5200.00, NULL),
  (2, 'River Metals', '9 Mill Lane', 2, '12-555-0102', -140.50, 'often late'),
  (3, 'East Castings', NULL, 3, NULL, NULL, 'new this year');

INSERT INTO customer VALUES
  (1, 'Hill Builders', '1 High Street', 2, '13-555-0111', 910.00, 'BUILDING', NULL),
  (2, 'Bay Motors', '7 Dock Road', 1, '31-555-0112', 75.25, 'AUTOMOBILE', NULL),
  (3, 'Pine Homes', NULL, 3, '23-555-0113', NULL, 'BUILDING', 'pays on delivery'),
  (4, 'Lake Tools', '2 Shore Way', NULL, '17-555-0114', 3400.00, NULL, NULL);

INSERT INTO part VALUES
  (1, 'green hinge', 'Works 1', 'Brand#12', 'SMALL BRASS', 15, 'SM BOX', 12.00, NULL),
  (2, 'grey bracket', 'Works 1', 'Brand#23', 'LARGE STEEL', 9, 'MED BOX', 40.00, NULL),
  (3, 'red valve', 'Works 2', NULL, 'PROMO COPPER', NULL, 'LG BOX', 85.00, 'sample'),
  (4, 'blue washer', NULL, 'Brand#12', 'SMALL TIN', 3, NULL, 1.50, NULL);

INSERT INTO partsupp VALUES
  (1, 1, 400, 7.00, NULL),
  (1, 2, 150, 6.50, NULL),
  (2, 2, 60, 28.00, NULL),
  (2, 3, NULL, 25.00, 'not counted'),
  (3, 1, 20, 61.00, NULL),
  (3, 3, 35, 58.00, NULL);

INSERT INTO orders VALUES
  (1, 1, 'F', 520.00, '1994-02-10', '1-URGENT', 'desk 1', 0, 'call first'),
  (2, 2, 'F', 580.00, '1995-03-01', '3-MEDIUM', 'desk 2', 0, NULL),
  (3, 1, 'F', 200.00, '1995-03-08', NULL, 'desk 1', 0, NULL),
  (4, 3, 'O', 460.00, '1996-07-19', '2-HIGH', NULL, 1, 'gift');

INSERT INTO lineitem VALUES
  (1, 1, 1, 1, 10, 120.00, 0.06, 0.02, 'N', 'F', '1994-02-14', '1994-02-20', '1994-02-18', NULL, 'MAIL', NULL),
  (1, 2, 2, 2, 10, 400.00, NULL, 0.02, 'R', 'F', '1994-02-19', '1994-02-20', '1994-03-02', NULL, 'SHIP', 'dented'),
  (2, 1, 2, 1, 20, 240.00, 0.10, 0.04, 'N', 'F', '1995-03-06', '1995-03-10', '1995-03-14', NULL, 'AIR', NULL),
  (2, 3, 1, 2, 4, 340.00, 0.00, 0.04, 'N', 'F', '1995-03-04', '1995-03-10', '1995-03-09', NULL, 'AIR', NULL),
  (3, 2, 3, 1, 5, 200.00, 0.05, 0.00, 'N', 'F', '1995-03-20', '1995-03-25', '1995-03-24', 'side gate', 'SHIP', NULL),
  (4, 3, 3, 1, 4, 340.00, NULL, 0.08, NULL, 'O', '1996-07-25', '1996-08-01', NULL, NULL, 'SHIP', NULL),
  (4, 1, 1, 2, 10, 120.00, 0.02, 0.08, NULL, 'O', NULL, '1996-08-01', NULL, NULL, NULL, NULL);
`,
  examples: [
    {
      title: 'Sales by the customer’s region',
      query: `SELECT
  r_name,
  COUNT(DISTINCT o_orderkey) AS orders,
  SUM(l_extendedprice) AS gross,
  SUM(l_extendedprice * l_discount) AS rebates
FROM region
LEFT JOIN nation ON n_regionkey = r_regionkey
LEFT JOIN customer ON c_nationkey = n_nationkey
LEFT JOIN orders ON o_custkey = c_custkey
LEFT JOIN lineitem ON l_orderkey = o_orderkey
GROUP BY r_name
ORDER BY r_name`,
    },
    {
      title: 'Suppliers that were never late',
      query: `SELECT s_name, n_name
FROM supplier
JOIN nation ON n_nationkey = s_nationkey
WHERE EXISTS (
    SELECT 1 FROM lineitem
    WHERE l_suppkey = s_suppkey
  )
  AND NOT EXISTS (
    SELECT 1 FROM lineitem
    WHERE l_suppkey = s_suppkey
      AND l_receiptdate > l_commitdate
  )
ORDER BY s_name`,
    },
    {
      title: 'Lines that had a cheaper supplier',
      query: `WITH cheapest AS (
  SELECT ps_partkey, MIN(ps_supplycost) AS cost
  FROM partsupp
  GROUP BY ps_partkey
)
SELECT
  l_orderkey,
  p_name,
  s_name,
  l_quantity * (ps.ps_supplycost - c.cost) AS overpaid
FROM lineitem
JOIN partsupp ps
  ON ps.ps_partkey = l_partkey
  AND ps.ps_suppkey = l_suppkey
JOIN cheapest c ON c.ps_partkey = l_partkey
JOIN part ON p_partkey = l_partkey
JOIN supplier ON s_suppkey = l_suppkey
WHERE ps.ps_supplycost > c.cost
ORDER BY overpaid DESC, l_orderkey`,
    },
  ],
};
