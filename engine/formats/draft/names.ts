/** What names usually mean. */
import { BOOLEAN, DATE, INTEGER, NUMERIC, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { DraftColumn, DraftTable } from './model.ts';

/** The first that matches wins. Case is folded by now, so `OrderDate` has no word boundary. */
const TYPES_BY_NAME: readonly (readonly [RegExp, SqlType])[] = [
  [/^(?:is|has|can|was)_|(?:^|_|^is)(?:active|enabled|deleted|valid|paid|verified)$/, BOOLEAN],
  [/_at$|(?:^|_)ts$|time$|timestamp/, TIMESTAMP],
  [/(?<!candi|up)date$|^date_|_on$|_dt$|birthday|^dob$/, DATE],
  [/price|amount|total|cost|revenue|salary|balance|discount|(?:^|_)(?:rate|tax|fee|tip)$/, NUMERIC],
  [/(?:id|key|count|qty|quantity|year|score|level)$|(?:^|_)(?:age|num|no|n|rank|value)$/, INTEGER],
];

export function typeByName(name: string): SqlType | undefined {
  return TYPES_BY_NAME.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
}

/** `dim_categories` holds a `category` in each row. */
function subjectOf({ name }: DraftTable): string {
  return name
    .toLowerCase()
    .replace(/^(?:dim|fact|fct|stg|tbl)_/, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss|x|ch)es$|(?<!s)s$/, '');
}

function isIdOf(name: string, table: DraftTable): boolean {
  return /^(.*?)_?id$/.exec(name.toLowerCase())?.[1] === subjectOf(table);
}

export function primaryKeyOf(table: DraftTable): DraftColumn | undefined {
  const columns = [...table.columns.values()];
  const key = table.columns.get('id') ?? columns.find(({ name }) => isIdOf(name, table));
  return key?.domain.root.type === BOOLEAN ? undefined : key;
}

/** `order_date` and `o_total` are of `orders`, but `order_id` is more often of what refers to it. */
export function likeliestOwner(name: string, tables: readonly DraftTable[]): DraftTable {
  const lower = name.toLowerCase();
  const score = (table: DraftTable): number => {
    if (isIdOf(name, table)) return -1;
    if (lower.startsWith(subjectOf(table))) return 2;
    return Number(lower.startsWith(`${subjectOf(table).charAt(0)}_`));
  };
  return tables.reduce((best, table) => (score(table) > score(best) ? table : best));
}
