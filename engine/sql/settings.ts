/** Settings are never applied. These are the ones that change answers where they come from. */
const RISKS: readonly (readonly [setting: RegExp, risk: string])[] = [
  [/join_use_nulls/i, 'Outer joins here always pad with NULL, as under join_use_nulls = 1.'],
  [/ansi_nulls|transform_null_(?:equals|in)/i, 'Here a comparison with NULL is always UNKNOWN.'],
  [/concat_null_yields_null/i, 'Here || with a NULL is always NULL.'],
  [
    /null_?order|default_order/i,
    'Here the order is ascending, with NULL last, unless the query says otherwise.',
  ],
  [/aggregate_functions_null_for_empty/i, 'Here every aggregate but COUNT is NULL over no rows.'],
  [/group_by_use_nulls/i, 'Here ROLLUP and CUBE always fill with NULL.'],
  [
    /_default_mode|join_default_strictness/i,
    'Here joins and set operations follow the SQL standard.',
  ],
  [
    /sql_mode|\bansi\b|ansi_warnings|arithabort|legacy|dialect|integer_division|ieee_floating/i,
    "PostgreSQL's rules for division, casts, quotes, || and GROUP BY apply, so the answer could differ.",
  ],
  [/time[ _]?zone/i, 'Times here are in UTC, so they could differ.'],
  [
    /datestyle|dateformat|datefirst|date_format|intervalstyle/i,
    'Dates here are read and shown as year-month-day.',
  ],
  [
    /collat|case_?sensitive/i,
    'Text here is compared by code point and heeds case, so the answer could differ.',
  ],
  [
    /rowcount|sql_select_limit|max_result_rows|\b(?:limit|offset)\b/i,
    'Every row is returned here.',
  ],
  [
    /standard_conforming_strings\W+(?:to\W+)?off/i,
    "A backslash here is an escape only in E'...' strings.",
  ],
];

/** How skipping this SET, PRAGMA or SETTINGS clause could change the answer, if it could. */
export function riskOfSkipping(setting: string): string | undefined {
  const risks = RISKS.filter(([pattern]) => pattern.test(setting)).map(([, risk]) => risk);
  return risks.length > 0 ? risks.join(' ') : undefined;
}
