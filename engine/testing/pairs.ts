/** Pairs of queries that look alike, for the search's tests and benchmark. */
export interface Pair {
  readonly id: string;
  readonly schema: string;
  readonly left: string;
  readonly right: string;
  /** The size of the smallest known counterexample. Equivalent queries have none. */
  readonly rows?: number;
}

const LIBRARY = `
CREATE TABLE branch (id integer PRIMARY KEY, town text NOT NULL);
CREATE TABLE member (id integer PRIMARY KEY, name text NOT NULL, email text UNIQUE,
  branch_id integer REFERENCES branch, sponsor_id integer REFERENCES member, joined date);
CREATE TABLE book (id integer PRIMARY KEY, title text NOT NULL, genre text,
  pages integer CHECK (pages BETWEEN 1 AND 2000));
CREATE TABLE loan (id integer PRIMARY KEY, member_id integer NOT NULL REFERENCES member,
  book_id integer NOT NULL REFERENCES book, taken date NOT NULL, returned date,
  fine numeric(5,2) CHECK (fine BETWEEN 0 AND 40), CHECK (returned >= taken));`;
const READINGS = `CREATE TABLE reading (sensor integer NOT NULL, seq integer NOT NULL, level integer,
  seen timestamp, PRIMARY KEY (sensor, seq));`;
const NUMBERS = 'CREATE TABLE n (a integer, b integer, c integer);';
const WORDS = 'CREATE TABLE w (id integer PRIMARY KEY, s text, t varchar(12));';
const ROADS = `CREATE TABLE road (a integer NOT NULL, b integer NOT NULL, km integer NOT NULL
  CHECK (km > 0), PRIMARY KEY (a, b), CHECK (a <> b));`;
const PARTS = `CREATE TABLE part (code text PRIMARY KEY CHECK (code ~ '^[A-Z]{2}-[0-9]{3}$'),
  grams integer NOT NULL CHECK (grams % 25 = 0 AND grams > 1000));`;
const BLENDS = `CREATE TABLE blend (lot text PRIMARY KEY CHECK (length(lot) = 8 AND lot = upper(lot)),
  rye integer NOT NULL, oats integer NOT NULL, corn integer NOT NULL,
  CHECK (rye + oats + corn = 100 AND rye > 10 AND oats > 10 AND corn > 10));`;
const TEAMS = `
CREATE TABLE team (id integer PRIMARY KEY, captain integer);
CREATE TABLE player (id integer PRIMARY KEY, team integer NOT NULL REFERENCES team);
ALTER TABLE team ADD FOREIGN KEY (captain) REFERENCES player;`;

/** Both queries are written as one text, in which `{{x|y}}` is x on the left and y on the right. */
export function sidesOf(text: string): Pick<Pair, 'left' | 'right'> {
  const side = (group: string): string => text.replace(/\{\{(.*?)\|(?!\|)(.*?)\}\}/gs, group);
  return { left: side('$1'), right: side('$2') };
}

function pair(id: string, schema: string, rows: number | undefined, text: string): Pair {
  return { id, schema, rows, ...sidesOf(text) };
}

const SAME = undefined;

// prettier-ignore
export const PAIRS: readonly Pair[] = [
  pair('not-in', LIBRARY, 2, `SELECT town FROM branch b WHERE
    {{id NOT IN (SELECT branch_id FROM member)|NOT EXISTS (SELECT 1 FROM member WHERE branch_id = b.id)}}`),
  pair('count-of-column', LIBRARY, 1, 'SELECT count({{*|email}}) FROM member'),
  pair('sum-of-nothing', NUMBERS, 0, 'SELECT {{sum(a)|coalesce(sum(a), 0)}} FROM n'),
  pair('sum-of-sums', NUMBERS, 2, 'SELECT {{sum(a + b)|sum(a) + sum(b)}} FROM n'),
  pair('on-or-where', LIBRARY, 1, `SELECT b.id FROM branch b LEFT JOIN member m
    ON m.branch_id = b.id {{AND|WHERE}} m.name = 'Ada'`),
  pair('nulls-first', NUMBERS, 2, 'SELECT a FROM n ORDER BY a NULLS {{FIRST|LAST}}'),
  pair('second-sort-key', NUMBERS, 2, 'SELECT a, b FROM n ORDER BY a, b {{ASC|DESC}}'),
  pair('intersect-all', NUMBERS, 2, 'SELECT a FROM n INTERSECT {{ALL|}} SELECT b FROM n'),
  pair('range-or-rows', READINGS, 2, `SELECT sum(level) OVER (PARTITION BY sensor ORDER BY seq
    {{ROWS|RANGE}} 1 PRECEDING) FROM reading`),
  pair('negative-remainder', NUMBERS, 1, 'SELECT a FROM n WHERE a % 2 {{= 1|<> 0}}'),
  pair('end-of-day', READINGS, 1, `SELECT seq FROM reading WHERE seen >= '2021-03-01'
    AND seen {{<= '2021-03-31 23:59:59'|< '2021-04-01'}}`),
  pair('month-or-thirty-days', LIBRARY, 3, `SELECT id FROM loan
    WHERE returned > taken + INTERVAL {{'1 month'|'30 days'}}`),
  pair('leap-day', LIBRARY, 1, `SELECT id FROM member WHERE extract(year FROM joined) = 2016
    AND extract(month FROM joined) = 2 {{|AND extract(day FROM joined) <= 28}}`),
  pair('sunday-in-august', LIBRARY, 1, `SELECT id FROM member WHERE extract(month FROM joined) = 8
    AND extract(day FROM joined) = 13 AND extract({{dow|isodow}} FROM joined) = 7`),
  pair('three-patterns', WORDS, 1, `SELECT id FROM w WHERE s LIKE 'inv-%' AND s LIKE '%.pdf'
    AND s {{LIKE|ILIKE}} '%draft%'`),
  pair('pieces-of-text', WORDS, 1, `SELECT id FROM w WHERE substr(s, 3, 2) = 'QX' AND right(s, 1) = '7'
    AND length(s) {{>|>=}} 9`),
  pair('trimmed-and-folded', WORDS, 1, "SELECT id FROM w WHERE upper({{s|trim(s)}}) = 'OSLO'"),
  pair('joined-text', WORDS, 2, "SELECT count(DISTINCT {{concat(s, t)|concat(s, '-', t)}}) FROM w WHERE s <> '' AND t <> ''"),
  pair('pattern-in-check', PARTS, 1, "SELECT code FROM part WHERE code LIKE 'K%9' AND grams {{>|>=}} 1775"),
  pair('three-equations', NUMBERS, 1, `SELECT a FROM n WHERE a + b + c = 60 AND a - b = 7
    AND c {{= 2 * b - 3|IS NULL}}`),
  pair('product', NUMBERS, 1, 'SELECT a FROM n WHERE a * b = 391 AND a > 1 AND b > {{1|a}}'),
  pair('right-triangle', NUMBERS, 1, `SELECT a FROM n WHERE a BETWEEN 5 AND 99 AND b BETWEEN 5 AND 99
    AND c BETWEEN 1 AND 200 AND a * a + b * b {{<|<=}} c * c`),
  pair('two-remainders', NUMBERS, 1, 'SELECT a FROM n WHERE a % 17 = 5 AND a % 23 = 11 AND a > {{1000|5000}}'),
  pair('twenty-five-loans', LIBRARY, 27, 'SELECT member_id FROM loan GROUP BY 1 HAVING count(*) {{>|>=}} 25'),
  pair('page-of-results', WORDS, 20, 'SELECT id FROM w ORDER BY id LIMIT {{10|9}} OFFSET 10'),
  pair('fines-add-up', LIBRARY, 7, 'SELECT member_id FROM loan GROUP BY 1 HAVING sum(fine) {{>|>=}} 187.35'),
  pair('exact-average', READINGS, 4, `SELECT sensor FROM reading GROUP BY 1 HAVING count(level) = 4
    AND max(level) - min(level) = 30 AND avg(level) {{>|>=}} 71.25`),
  pair('four-genres', LIBRARY, 9, `SELECT member_id FROM loan JOIN book ON book.id = book_id
    WHERE pages > 300 AND returned IS NULL GROUP BY 1 HAVING count(DISTINCT genre) {{>|>=}} 4`),
  pair('three-groups-of-three', NUMBERS, 9, `SELECT count(*) {{>|>=}} 3
    FROM (SELECT a FROM n GROUP BY a HAVING count(DISTINCT b) >= 3) g`),
  pair('rising-five-times', READINGS, 5, `SELECT seq FROM (SELECT seq, level, lag(level) OVER o AS p,
    lag(level, 2) OVER o AS q, lag(level, 3) OVER o AS r, lag(level, 4) OVER o AS s FROM reading
    WINDOW o AS (PARTITION BY sensor ORDER BY seq)) x WHERE level > p AND p > q AND q > r AND r {{>|>=}} s`),
  pair('island-of-six', READINGS, 6, `SELECT sensor FROM (SELECT sensor, seq - row_number() OVER
    (PARTITION BY sensor ORDER BY seq) AS island FROM reading WHERE level > 90) x
    GROUP BY sensor, island HAVING count(*) {{>|>=}} 6`),
  pair('seven-sponsors-deep', LIBRARY, 7, `WITH RECURSIVE line (id, depth) AS (
    SELECT id, 1 FROM member WHERE sponsor_id IS NULL UNION ALL
    SELECT m.id, depth + 1 FROM line JOIN member m ON sponsor_id = line.id)
    SELECT id FROM line WHERE depth {{<|<=}} 7`),
  pair('round-trip-of-five', ROADS, 5, `SELECT p.a FROM road p, road q, road r, road s, road t
    WHERE p.b = q.a AND q.b = r.a AND r.b = s.a AND s.b = t.a AND t.b = p.a
    AND p.km + q.km + r.km + s.km + t.km {{<|<=}} 120`),
  pair('route-of-exact-length', ROADS, 3, `WITH RECURSIVE trip (town, km, hops) AS (
    SELECT b, km, 1 FROM road WHERE a = 10 UNION ALL
    SELECT b, trip.km + road.km, hops + 1 FROM trip JOIN road ON a = town WHERE hops < 4)
    SELECT km FROM trip WHERE town = 99 AND hops = 3 AND km {{<|<=}} 500`),
  pair('same-book-two-towns', LIBRARY, 7, `SELECT x.id FROM loan x, loan y, member m, member o, branch p, branch q
    WHERE x.book_id = y.book_id AND x.member_id = m.id AND y.member_id = o.id AND m.branch_id = p.id
    AND o.branch_id = q.id AND p.town = 'Hull' AND q.town = 'York' AND x.fine > 12
    AND y.taken {{>|>=}} x.returned + 21`),
  pair('many-small-fines', LIBRARY, 18, 'SELECT member_id FROM loan GROUP BY 1 HAVING sum(fine) {{>|>=}} 625'),
  pair('every-month', READINGS, 12, `SELECT sensor FROM reading WHERE extract(year FROM seen) = 2019
    GROUP BY 1 HAVING count(DISTINCT extract(month FROM seen)) {{>|>=}} 12`),
  pair('tight-checks', BLENDS, 1, 'SELECT lot FROM blend WHERE rye {{>|>=}} 2 * oats + corn'),
  pair('captain-of-own-team', TEAMS, 2, `SELECT p.id FROM player p JOIN team t ON t.captain = p.id
    {{|AND t.id <> p.team}}`),

  pair('not-in-over-keys', LIBRARY, SAME, `SELECT title FROM book b WHERE
    {{id NOT IN (SELECT book_id FROM loan)|NOT EXISTS (SELECT 1 FROM loan WHERE book_id = b.id)}}`),
  pair('join-to-parent', LIBRARY, SAME, 'SELECT l.id FROM loan l {{JOIN book b ON b.id = book_id|}}'),
  pair('implied-by-check', LIBRARY, SAME, 'SELECT id FROM loan WHERE returned {{>= taken|IS NOT NULL}}'),
  pair('implied-by-pattern', PARTS, SAME, 'SELECT code FROM part {{WHERE length(code) = 6|}}'),
  pair('average-spelled-out', LIBRARY, SAME, 'SELECT {{avg(pages)|sum(pages) * 1.0 / count(pages)}} FROM book'),
  pair('thirds', LIBRARY, SAME, 'SELECT {{sum(fine / 3)|sum(fine) / 3}} FROM loan'),
  pair('other-number-type', NUMBERS, SAME, 'SELECT {{a|a * 1.00}}, {{b::float8|b}} FROM n'),
  pair('one-side-sorted', NUMBERS, SAME, 'SELECT a FROM n {{ORDER BY a DESC|}}'),
  pair('finer-sort', NUMBERS, SAME, 'SELECT a, b FROM n ORDER BY {{a, b DESC|a}}'),
  pair('limit-without-order', WORDS, SAME, 'SELECT id FROM w {{ORDER BY id DESC|}} LIMIT 2'),
  pair('distinct-on-over-ties', READINGS, SAME, `SELECT DISTINCT ON (sensor) sensor, seq FROM reading
    ORDER BY sensor, level{{|, seq DESC}}`),
  pair('lag-over-ties', READINGS, SAME, `SELECT seq, lag(level) OVER (ORDER BY sensor{{, seq DESC|}}) FROM reading`),
  pair('string-agg-unordered', WORDS, SAME, "SELECT string_agg(s, ',' {{|ORDER BY s}}) FROM w"),
  pair('tied-limit-in-subquery', NUMBERS, SAME, `SELECT a FROM n
    WHERE b = (SELECT b FROM n ORDER BY c{{|, b DESC}} LIMIT 1)`),
  pair('only-an-error', NUMBERS, SAME, 'SELECT a / {{b|nullif(b, 0)}} FROM n'),
];
