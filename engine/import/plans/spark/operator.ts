/** One operator of Spark, from its line and, in the formatted mode, from its block of details. */
import type { Span } from '../../../base/error.ts';
import { newNode, type ImportedNode, type Property } from '../model.ts';
import { splitOutside, withoutParentheses } from '../text/brackets.ts';
import { readNumber } from '../text/values.ts';

/** Before the name, `'` marks what is unresolved, `!` what is invalid, and `*` generated code. */
export const OPERATOR = /^['!]?(?:\*(?:\((\d+)\))? ?)?(Execute \w+|[A-Z]\w*)/;
const STATISTICS = /, Statistics\((sizeInBytes=.*)\)$/;
const OPERATOR_ID = / \((\d+|unknown)\)(?=$|, | \()/;
const PLAN_ID = /,? ?\[(?:plan_)?id=#?\w+\]$/;
const JOIN_TYPE =
  /^(?:(?:Using|Natural)Join\()?(Inner|Cross|(?:Left|Right|Full)(?:Outer|Semi|Anti|Single)|ExistenceJoin)\b/;
const SCAN_FIELD =
  /,? (?=(?:Batched|Bucketed|Format|Location|ReadSchema|\w+(?:Filters|Count)|Pushed\w+): )/;
const BOOKKEEPING =
  /^(?:Input|Output|output|Results|Aggregate Attributes|Batched|Bucketed|Format|Location|ReadSchema|DataFilters|\w+Count|isFinalPlan|\w+Hint)$/;

export interface SparkOperator {
  readonly node: ImportedNode;
  /** Its number in the formatted mode. */
  readonly id: string | undefined;
}

export function readSparkOperator(text: string, span: Span): SparkOperator | undefined {
  const [heading, codegen, name] = OPERATOR.exec(text) ?? [];
  if (!heading) return undefined;
  const node = newNode(name, span);
  if (codegen) node.extras.push({ key: 'Codegen stage', value: codegen });
  const rest = takeStatistics(node, text.slice(heading.length));
  const numbered = /[[#]/.test(rest.replace(/ExistenceJoin\(.*?\)/, ''))
    ? null
    : OPERATOR_ID.exec(rest);
  const argumentText = numbered ? rest.replace(OPERATOR_ID, '').replace(/^, /, '') : rest;
  if (isJoin(node)) addJoinArguments(node, argumentText, numbered ? ' ' : ', ');
  else if (/Scan$|Relation(?:V2)?$/.test(name)) addSource(node, argumentText.trim());
  else if (name === 'SubqueryAlias') node.subject = argumentText.trim();
  else addArguments(node, argumentText);
  // Until its block of details is read.
  if (numbered && isJoin(node)) node.isAbridged = true;
  return { node, id: numbered?.[1] === 'unknown' ? undefined : numbered?.[1] };
}

/** A line of a block of details, such as `Left keys [1]: [a#1]`. */
export function addDetailLine(node: ImportedNode, line: string): void {
  const [, key = '', value = line] = /^([A-Z][\w ]*?)(?: \[\d+\])? ?: (.*)$/s.exec(line) ?? [];
  if (key === 'Arguments') addArguments(node, ` ${value}`);
  else if (key === 'Join type') addJoinArguments(node, value, ', ');
  else if (key === 'Condition') addProperty(node, { key: '', value });
  else if (key === 'Output' && node.name === 'Project') addProperty(node, { key: '', value });
  else if (key === '') node.extras.push({ key, value });
  else if (value !== 'None') addProperty(node, { key, value });
  if (key === 'Join condition') delete node.isAbridged;
}

function isJoin({ name }: ImportedNode): boolean {
  return name.endsWith('Join') && name !== 'LateralJoin';
}

function addProperty(node: ImportedNode, property: Property): void {
  if (property.value === '' || property.value === '[]') return;
  const list = BOOKKEEPING.test(property.key) ? node.extras : node.details;
  const isKnown = list.some(({ key, value }) => key === property.key && value === property.value);
  if (!isKnown) list.push(property);
}

function takeStatistics(node: ImportedNode, text: string): string {
  const statistics = STATISTICS.exec(text)?.[1];
  if (!statistics) return text;
  node.extras.push({ key: 'Statistics', value: statistics });
  const count = /rowCount=([\d.E+]+)/.exec(statistics)?.[1];
  // A finished stage's count is measured, but from a thousand up it is rounded.
  const isExact = node.name.endsWith('QueryStage') && !count?.includes('E');
  node.metrics[isExact ? 'rows' : 'estimatedRows'] = readNumber(count);
  return text.replace(STATISTICS, '');
}

function addArguments(node: ImportedNode, text: string): void {
  const planId = PLAN_ID.exec(text)?.[0];
  if (planId) node.extras.push({ key: '', value: planId.replace(/^[, ]+/, '') });
  const rest = text.replace(PLAN_ID, '');
  const list = rest.startsWith('(') ? withoutParentheses(rest) : rest.trim();
  if (!/^\w+=/.test(list)) addProperty(node, { key: '', value: list });
  else for (const part of splitOutside(list, ', ')) addProperty(node, namedArgument(part));
}

function namedArgument(text: string): Property {
  const [, key = '', value = text] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  return { key, value };
}

function addJoinArguments(node: ImportedNode, text: string, separator: string): void {
  const sides = ['Left keys', 'Right keys'];
  const parts = splitOutside(text.replace(/^\(skew=true\)/, '').trim(), separator);
  if (text.startsWith('(skew=true)')) node.extras.push({ key: 'skew', value: 'true' });
  for (const part of parts) {
    const type = JOIN_TYPE.exec(part)?.[1];
    if (type) {
      addProperty(node, { key: 'Join Type', value: type });
      if (type !== part) addProperty(node, { key: 'Output', value: part });
    } else if (part.startsWith('[')) {
      addProperty(node, { key: sides.shift() ?? '', value: part });
    } else if (/^Build(?:Left|Right)$/.test(part)) {
      addProperty(node, { key: 'Build', value: part.slice('Build'.length) });
    } else if (node.name === 'BroadcastHashJoin' && /^(?:true|false)$/.test(part)) {
      addNullAwareFlag(node, part);
    } else {
      const { key, value } = namedArgument(part);
      addProperty(node, { key: key || 'Join condition', value });
    }
  }
}

/** Every broadcast hash join prints the flag, and only an anti join has a use for it. */
export function addNullAwareFlag(join: ImportedNode, value: string): void {
  const isAnti = join.details.some((detail) => detail.value === 'LeftAnti');
  if (isAnti) addProperty(join, { key: 'isNullAwareAntiJoin', value });
}

/** Reads `parquet db.t[a#1] Batched: true, PushedFilters: [IsNotNull(a)]`. */
function addSource(node: ImportedNode, text: string): void {
  const [heading, ...fields] = text.split(SCAN_FIELD);
  if (node.name === 'UnresolvedRelation') {
    node.subject = /^\[(.*?)\]/.exec(heading)?.[1].replaceAll(', ', '.') ?? (heading || undefined);
    return;
  }
  const columnsAt = heading.search(/\[|$/);
  const source = heading.slice(0, columnsAt).trim();
  const [, format, table = source] = /^([a-z]+) (\S+)$/.exec(source) ?? [];
  // A Hive scan names its table after its columns.
  node.subject = table || /`\S+`/.exec(heading)?.[0].replaceAll('`', '');
  addProperty(node, { key: 'Output', value: heading.slice(columnsAt) });
  if (format && fields.length === 0) addProperty(node, { key: 'Format', value: format });
  for (const field of fields) addDetailLine(node, field);
}
