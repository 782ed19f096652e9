import { describe } from 'vitest';
import { agreesWithEngine } from '../../testing/dialectCases.ts';
import { realDuckdb } from '../../testing/realEngines.ts';

describe('DuckDB', () => {
  agreesWithEngine(
    'duckdb',
    realDuckdb,
    String.raw`
    SELECT id, qty FROM parts ORDER BY qty DESC, id
    SELECT id, rank() OVER (ORDER BY lot DESC), lag(qty, 1, 1.5) OVER (ORDER BY id) FROM parts
    SELECT qty / 2, qty // lot, qty % lot, mass // lot, 7.5 // 2, 1.5 % 0, 1 / 0, qty / 1 FROM parts
    SELECT 1e15, 1e16, 1e-5, -0e0, 1e308 * 10, 2 ^ 3, 1::FLOAT / 3, 0.1::FLOAT = 0.1
    SELECT round(mass), round(15, -1), round(1.25, 5), round(1.005e0, 2), floor(qty), trunc(qty), sign(mass) FROM parts
    SELECT sqrt(2.0), log(100), 1.005e0::DECIMAL(4, 2), 1.23456::DECIMAL, 'abc'::VARCHAR(2), 2.5::BOOLEAN, true::DOUBLE
    SELECT code::INT, TRY_CAST(label AS INT), TRY_CAST('on' AS BOOLEAN), code = qty, code IN (7, 3) FROM parts
    SELECT id, qty AND mass, NOT lot, (qty > 0) = 1, coalesce(qty > 0, 5), nullif(qty, 7.0) FROM parts WHERE id
    SELECT qty || mass, concat(qty > 0, mass, NULL), concat_ws('-', label, mass), greatest(qty, lot) FROM parts
    SELECT substring(label, -2), substring(label, 0, 3), substring(label, 3, -2), substring(label, -7) FROM parts
    SELECT split_part(label, '', 2), split_part(label, 'o', 0), left(label, -1), right(label, -1), lpad(label, 6, 'xy') FROM parts
    SELECT label ~ 'olt', label ~ '.olt', label !~ 'b.*', regexp_matches(label, 'olt'), label LIKE 'nut\_x' FROM parts
    SELECT date_trunc('month', made), date_trunc('hour', made), extract(year FROM made), date_part('dow', made), made + 1 FROM parts
    SELECT date_diff('month', made, DATE '2025-01-01'), date_add(made, INTERVAL 1 MONTH), INTERVAL 14 MONTH, year(made) / 2 FROM parts
    SELECT (qty, lot) = (NULL, 2), (qty, lot) < (7, 3), (qty, lot) >= (0, 5), (qty, lot) IS NULL, (qty, lot) IN ((0, NULL), NULL) FROM parts
    SELECT id, (lot, qty) IN (SELECT * FROM bins), (lot, qty) NOT IN (SELECT 9, 9), (lot, qty) IN (SELECT 1, 1 WHERE false) FROM parts
    SELECT avg(qty), sum(qty > 0), sum(qty::BIGINT) // 2, count(), count_if(qty > 0), median(qty), mode(qty), product(id) FROM parts
    SELECT count_if(qty > 0), entropy(qty), median(qty), first(qty) FROM parts WHERE id > 9
    SELECT round(skewness(qty), 9), round(kurtosis(qty), 9), round(sem(qty), 9), round(corr(qty, id), 9), round(regr_r2(qty, id), 9) FROM parts
    SELECT quantile_disc(id, 0.3), quantile_cont(id, 0.25), median(id * 1.25), percentile_disc(0.3) WITHIN GROUP (ORDER BY id DESC) FROM parts
    SELECT string_agg(mass, '|' ORDER BY id), string_agg(DISTINCT qty ORDER BY qty DESC), list(label ORDER BY id), wavg(qty, id) FROM parts
    SELECT max_by(qty, -mass), arg_max_null(qty, -mass), first(qty ORDER BY mass), last(qty ORDER BY id) FROM parts
    SELECT lot, sum(qty) AS qty FROM parts GROUP BY lot HAVING qty > 0
    SELECT -lot AS lot FROM parts GROUP BY lot HAVING lot > 0
    SELECT qty + 1 AS more, (SELECT count(*) FROM bins WHERE size < more) FROM parts WHERE more > 0
    SELECT * FROM parts JOIN bins USING (lot)
    SELECT id FROM parts ANTI JOIN bins USING (lot)
    SELECT id, n FROM parts p, (SELECT count(*) AS n FROM bins b WHERE b.lot = p.lot)
    SELECT qty FROM parts UNION SELECT 'none' ORDER BY 1
    SELECT qty FROM parts UNION SELECT size FROM bins ORDER BY size`,
  );
});
