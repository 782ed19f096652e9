/** Fixpoint finds that no column may be NULL, Conservative says that one may, and All nullable both. */
export const MODES_DIFFER = `WITH RECURSIVE doubling (n, power) AS (
  SELECT 0, 1
  UNION ALL
  SELECT n + 1, power * 2
  FROM doubling
  WHERE n < 4
)
SELECT n, power FROM doubling`;
