/** What names usually mean. */
import { BOOLEAN, DATE, INTEGER, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { DraftColumn, DraftTable } from './model.ts';

/** The first that matches wins. Case is folded by now, so `OrderDate` has no word boundary. */
const TYPES_BY_NAME: readonly (readonly [RegExp, SqlType])[] = [
  [/^(?:is|has|can|was)_|(?:^|_|^is)(?:active|enabled|deleted|valid|paid|verified)$/, BOOLEAN],
  [
    /(?:^|_)(?:uuid|guid|sku|slug|code|zip|phone|url|token|hash|currency|country)$|e?mail$|name$/,
    TEXT,
  ],
  [/_at$|(?:^|_)ts$|time$|timestamp/, TIMESTAMP],
  [/(?<!candi|up)date$|^date_|_on$|_dt$|birthday|^dob$/, DATE],
  [/price|amount|total|cost|revenue|salary|balance|discount|(?:^|_)(?:rate|tax|fee|tip)$/, NUMERIC],
  [/(?:id|key|count|qty|quantity|year|score|level)$|(?:^|_)(?:age|num|no|n|rank|value)$/, INTEGER],
];

export function typeByName(name: string): SqlType | undefined {
  return TYPES_BY_NAME.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
}

/** `dim_categories` holds a `category` in each row. */
function subjectOf(table: string): string {
  return table
    .toLowerCase()
    .replace(/^(?:dim|fact|fct|stg|tbl)_/, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss|x|ch)es$|(?<!s)s$/, '');
}

function stemOf(name: string): string | undefined {
  return /^(.*?)_?(?:id|key|no)$/.exec(name.toLowerCase())?.[1];
}

function isIdOf(name: string, table: DraftTable): boolean {
  return /id$/i.test(name) && stemOf(name) === subjectOf(table.name);
}

/** `customer_id`, `custid` and `cid` all point to `customers`. */
export function refersTo(name: string, table: string): boolean {
  const stem = stemOf(name) ?? name.toLowerCase();
  return stem !== '' && subjectOf(table).startsWith(stem);
}

export function primaryKeyOf(table: DraftTable): DraftColumn | undefined {
  if (table.stored) return undefined;
  const columns = [...table.columns.values()];
  const key = table.columns.get('id') ?? columns.find(({ name }) => isIdOf(name, table));
  const category = key?.domain.root.type?.category ?? 'number';
  return ['number', 'text', 'uuid'].includes(category) ? key : undefined;
}

/** `order_date` and `o_total` are of `orders`, but `order_id` is more often of what refers to it. */
export function ownership(name: string, table: DraftTable): number {
  const [lower, subject] = [name.toLowerCase(), subjectOf(table.name)];
  if (isIdOf(name, table)) return -1;
  if (lower.startsWith(subject)) return 2;
  return Number(lower.startsWith(`${subject.charAt(0)}_`));
}

export function likeliestOwner(name: string, tables: readonly DraftTable[]): DraftTable {
  return tables.reduce((best, table) =>
    ownership(name, table) > ownership(name, best) ? table : best,
  );
}
