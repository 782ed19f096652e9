/** What functions, operators and casts say about the types of their operands. */
import { unlessFailing } from '../../base/error.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { TypeName } from '../../sql/syntax.ts';
import { BOOLEAN, DATE, INTEGER, INTERVAL, TEXT, TIMESTAMP } from '../../types/index.ts';
import { JSONB } from '../../types/json.ts';
import type { SqlType } from '../../types/type.ts';
import { resolveTypeName } from '../../types/typeNames.ts';
import { ANY_TYPE, Domain } from './model.ts';
import { typeByName } from './names.ts';

/** Each gives a value much like its first argument, so a test of the one tells of the other. */
const LIKE_FIRST = wordSet(`
  min max sum avg abs round floor ceil lower upper trim btrim lag lead first_value last_value
  any_value date arg_max arg_min max_by min_by
`);

const FIRST_ARGUMENTS: readonly (readonly [ReadonlySet<string>, SqlType])[] = [
  [
    wordSet('sum avg abs round floor ceil ceiling sqrt stddev variance median safe_divide div0'),
    INTEGER,
  ],
  [
    wordSet(
      'lower upper trim btrim length len substr substring left right replace split split_part',
    ),
    TEXT,
  ],
  [wordSet('bool_and bool_or every count_if countif logical_and logical_or boolor_agg'), BOOLEAN],
  [
    wordSet('jsonb_typeof jsonb_each jsonb_each_text jsonb_array_elements jsonb_array_length'),
    JSONB,
  ],
  [wordSet('flatten object_keys get_path'), ANY_TYPE],
];

const TAKES_ARRAY = wordSet('unnest cardinality array_length array_to_string');

const RESULTS: readonly (readonly [ReadonlySet<string>, SqlType])[] = [
  [
    wordSet(
      'count count_if countif row_number rank dense_rank length len extract datediff date_diff',
    ),
    INTEGER,
  ],
  [wordSet('current_date to_date date'), DATE],
  [wordSet('now current_timestamp localtimestamp getdate to_timestamp'), TIMESTAMP],
  [wordSet('concat concat_ws substr substring left right replace split_part to_char'), TEXT],
];

const ABOUT_TIME = /^(?:date|time)|^(?:year|quarter|month|week|day|extract|age|last_day)$/;

const typeFor = (name: string, table: typeof RESULTS): SqlType | undefined =>
  table.find(([names]) => names.has(name))?.[1];

export function hinted(domain: Domain, type: SqlType | undefined): Domain {
  if (type) domain.root.hints.add(type);
  return domain;
}

function leaning(domain: Domain, type: SqlType): Domain {
  domain.root.leaning ??= type;
  return domain;
}

export function resultOfCall(name: string, args: readonly Domain[]): Domain {
  const [first = new Domain()] = args;
  hinted(first, typeFor(name, FIRST_ARGUMENTS));
  if (TAKES_ARRAY.has(name)) first.items();
  const result = hinted(LIKE_FIRST.has(name) ? first : new Domain(), typeFor(name, RESULTS));
  if (!ABOUT_TIME.test(name)) return result;
  args.forEach((arg, i) => leaning(arg, name.endsWith('add') && i === 1 ? INTEGER : TIMESTAMP));
  return leaning(result, name.endsWith('diff') || name.endsWith('part') ? INTEGER : TIMESTAMP);
}

function categoryOf({ root }: Domain): SqlType['category'] | undefined {
  const named = root.columns.map(({ name }) => typeByName(name)).find(Boolean);
  return (root.type ?? [...root.hints].at(0) ?? named ?? root.leaning)?.category;
}

function resultOfSum(operands: readonly Domain[]): Domain {
  const categories = operands.map(categoryOf);
  const isOfMoments = categories.includes('interval') || categories[1] === 'moment';
  for (const operand of operands) leaning(operand, isOfMoments ? TIMESTAMP : INTEGER);
  if (categories.includes('interval')) return leaning(new Domain(), TIMESTAMP);
  return categories.includes('moment') ? new Domain() : leaning(new Domain(), INTEGER);
}

export function resultOfOperator(operator: string, operands: readonly Domain[]): Domain {
  if (operator === '+' || operator === '-') return resultOfSum(operands);
  if (operator === '||') return leaning(new Domain(), TEXT);
  if (/^(?:->|#>|\?)/.test(operator)) {
    hinted(operands[0], JSONB);
    return hinted(new Domain(), operator.endsWith('>>') ? TEXT : undefined);
  }
  if (!/^[*/%^]$/.test(operator)) return new Domain();
  const isSpan = operands.some((operand) => categoryOf(operand) === 'interval');
  for (const operand of operands) if (categoryOf(operand) !== 'interval') hinted(operand, INTEGER);
  return hinted(new Domain(), isSpan ? INTERVAL : INTEGER);
}

/** A column that already has the type is sure to survive the cast. */
export function resultOfCast(operand: Domain, written: TypeName): Domain {
  const type = unlessFailing(() => resolveTypeName(written).declared.base);
  const simplest = [INTEGER, DATE, BOOLEAN, JSONB].find(
    ({ category }) => category === type?.category,
  );
  if (simplest) return leaning(operand, simplest);
  return hinted(new Domain(), type === INTERVAL || type === TEXT ? type : undefined);
}
