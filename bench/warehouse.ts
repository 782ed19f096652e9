/** A star schema of the width of TPC-DS's, a few rows, and a report of the size of its queries. */

const ROWS = 8;

/** Each table's first column is its key. A column named `x_id` refers to the table `x`. */
const TABLES: Record<string, string> = {
  calendar: 'id day:date year month week quarter weekday holiday:text season:text',
  region: 'id country:text state:text county:text city:text zip:text offset_hours',
  household: 'id income_band dependents vehicles education:text credit:text',
  rider: 'id region_id household_id first_name:text last_name:text born:date email:text',
  station: 'id region_id name:text manager:text platforms staff opened:date tax:money',
  route: 'id code:text line:text class:text operator:text length stops list_fare:money',
  campaign: 'id route_id name:text medium:text starts:date ends:date cost:money',
  ...Object.fromEntries(
    ['counter', 'web', 'phone'].flatMap((channel) => [
      [
        `${channel}_tickets`,
        `id calendar_id rider_id station_id route_id campaign_id household_id booking seats
         list_fare:money fare:money discount:money coupon:money tax:money fee:money cost:money
         paid:money paid_with_tax:money profit:money`,
      ],
      [
        `${channel}_refunds`,
        `id calendar_id rider_id station_id route_id booking seats reason:text
         amount:money tax:money fee:money cash:money voucher:money loss:money`,
      ],
    ]),
  ),
};

const TYPES: Record<string, string> = { date: 'date', text: 'varchar(40)', money: 'numeric(7,2)' };

function definitionOf([name, kind]: string[]): string {
  if (name === 'id') return 'id integer PRIMARY KEY';
  if (name.endsWith('_id')) return `${name} integer REFERENCES ${name.replace('_id', '')}`;
  return `${name} ${TYPES[kind] ?? 'integer'}`;
}

function valueOf([name, kind]: string[], row: number): string {
  if (name === 'id') return String(row);
  if (row === ROWS) return 'NULL';
  if (name === 'year') return String(2020 + (row % 2));
  if (kind === 'date') return `'2020-0${row}-15'`;
  if (kind === 'text') return `'${name} ${row % 3}'`;
  return kind === 'money' ? `${row * name.length}.25` : String(row);
}

function tableSql([table, list]: [string, string]): string {
  const columns = list.split(/\s+/).map((column) => column.split(':'));
  const rows = Array.from({ length: ROWS }, (_, row) =>
    columns.map((column) => valueOf(column, row + 1)).join(', '),
  );
  return `CREATE TABLE ${table} (${columns.map(definitionOf).join(', ')});
INSERT INTO ${table} VALUES (${rows.join('), (')});`;
}

export const WAREHOUSE_SETUP = Object.entries(TABLES).map(tableSql).join('\n');

function takingsSql(channel: string): string {
  return `SELECT '${channel}' AS channel, r.line, s.name AS station,
         sum(t.paid - coalesce(f.amount, 0)) AS takings,
         sum(CASE WHEN c.weekday IN (6, 7) THEN t.seats ELSE 0 END) AS weekend_seats
  FROM ${channel}_tickets t
  LEFT JOIN ${channel}_refunds f ON f.booking = t.booking AND f.route_id = t.route_id,
       calendar c, route r, station s
  WHERE t.calendar_id = c.id AND t.route_id = r.id AND t.station_id = s.id
    AND c.year = 2021 AND c.month BETWEEN 1 AND 9 AND r.list_fare > 5
    AND s.region_id IN (SELECT id FROM region WHERE state IN ('state 0', 'state 1'))
  GROUP BY r.line, s.name`;
}

export const WAREHOUSE_QUERY = `WITH by_channel AS (
  ${['counter', 'web', 'phone'].map(takingsSql).join('\n  UNION ALL\n  ')}
)
SELECT channel, line, sum(takings) AS takings, sum(weekend_seats) AS weekend_seats,
       rank() OVER (PARTITION BY channel ORDER BY sum(takings) DESC) AS place
FROM by_channel
WHERE takings < (SELECT 2 * avg(paid) FROM counter_tickets WHERE seats > 0)
GROUP BY ROLLUP (channel, line)
ORDER BY channel, line, takings
LIMIT 100`;
