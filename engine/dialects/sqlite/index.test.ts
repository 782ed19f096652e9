import { describe } from 'vitest';
import { agreesWithEngine } from '../../testing/dialectCases.ts';
import { realSqlite } from '../../testing/realEngines.ts';

describe('SQLite', () => {
  agreesWithEngine(
    'sqlite',
    realSqlite,
    `
    SELECT id, qty FROM parts ORDER BY qty, id
    SELECT qty / lot, qty % lot, mass / lot, 2147483647 + id, qty > 0, qty AND mass FROM parts
    SELECT qty || mass, concat(label, NULL), label LIKE 'b%', max(qty, lot), [label], "none" FROM parts
    SELECT 1 = 2 < 3, 2 = 2 IN (1), 1 = 1 BETWEEN 1 AND 1 /* /* */
    SELECT label, max(mass) FROM parts
    SELECT lot, label, min(id) FROM parts GROUP BY lot
    SELECT (SELECT size FROM bins ORDER BY size DESC), avg(qty), sum(qty) / 2 FROM parts`,
  );
});
