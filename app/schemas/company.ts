import type { ReadySchema } from './schema.ts';

export const COMPANY: ReadySchema = {
  name: 'Company',
  summary: 'Three tables, with a chain of managers, an empty team and unknown salaries.',
  setup: `CREATE TABLE teams (
  id integer PRIMARY KEY,
  name text NOT NULL UNIQUE,
  budget integer
);

CREATE TABLE staff (
  id integer PRIMARY KEY,
  name text NOT NULL,
  team_id integer REFERENCES teams,
  manager_id integer REFERENCES staff,
  salary integer
);

CREATE TABLE reviews (
  staff_id integer REFERENCES staff,
  year integer,
  score integer CHECK (score BETWEEN 1 AND 5),
  PRIMARY KEY (staff_id, year)
);

INSERT INTO teams VALUES
  (1, 'Design', 200),
  (2, 'Support', NULL),
  (3, 'Research', 90);

INSERT INTO staff VALUES
  (1, 'Ada', NULL, NULL, 120),
  (2, 'Bo', 1, 1, 90),
  (3, 'Cy', 1, 2, 70),
  (4, 'Di', 2, 1, 80),
  (5, 'Ed', 2, 4, NULL),
  (6, 'Flo', 2, 4, 60);

INSERT INTO reviews VALUES
  (2, 2023, 4),
  (2, 2024, 5),
  (3, 2024, NULL),
  (4, 2023, 3),
  (4, 2024, 2);
`,
  examples: [
    {
      title: 'The chain of managers',
      query: `WITH RECURSIVE chain (id, name, boss, depth) AS (
  SELECT id, name, CAST(NULL AS text), 0
  FROM staff
  WHERE manager_id IS NULL
  UNION ALL
  SELECT s.id, s.name, c.name, c.depth + 1
  FROM staff s
  JOIN chain c ON s.manager_id = c.id
)
SELECT name, boss, depth
FROM chain
ORDER BY depth, name`,
    },
    {
      title: 'Teams of fewer than three',
      query: `SELECT t.name
FROM teams t
WHERE (
  SELECT COUNT(*)
  FROM staff s
  WHERE s.team_id = t.id
) < 3`,
    },
    {
      title: 'Scores against the year before',
      query: `SELECT
  s.name,
  r.year,
  r.score - LAG(r.score) OVER (
    PARTITION BY s.id ORDER BY r.year
  ) AS change
FROM staff s
JOIN reviews r ON r.staff_id = s.id
ORDER BY s.name, r.year`,
    },
  ],
};
