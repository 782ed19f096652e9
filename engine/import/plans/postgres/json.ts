/** PostgreSQL's JSON format. Operators get their text spelling, so that the two formats compare. */
import { newNode, type ImportedNode, type Property } from '../model.ts';
import type { JsonObject } from '../text/json.ts';
import { readNumber } from '../text/values.ts';
import { addProperty } from './properties.ts';

const AGGREGATES = new Map([
  ['Sorted', 'GroupAggregate'],
  ['Hashed', 'HashAggregate'],
  ['Mixed', 'MixedAggregate'],
]);
const SOURCES = [
  'Relation Name',
  'CTE Name',
  'Function Name',
  'Tuplestore Name',
  'Table Function Name',
];
const SHOWN_ELSEWHERE = new Set([
  ...SOURCES,
  'Node Type',
  'Plans',
  'Parent Relationship',
  'Subplan Name',
  'Parallel Aware',
  'Async Capable',
  'Join Type',
  'Strategy',
  'Partial Mode',
  'Schema',
  'Alias',
  'Index Name',
  'Total Cost',
  'Plan Rows',
  'Actual Total Time',
  'Actual Rows',
  'Actual Loops',
]);

export function readPostgresNode(json: JsonObject): ImportedNode {
  const node = newNode(nameOf(json), json.span);
  const number = (key: string): number | undefined => readNumber(json.text(key));
  node.subject = subjectOf(json);
  node.label = json.text('Subplan Name');
  Object.assign(node.metrics, {
    cost: number('Total Cost'),
    estimatedRows: number('Plan Rows'),
    milliseconds: number('Actual Total Time'),
    rows: number('Actual Rows'),
    loops: number('Actual Loops'),
  });
  for (const property of json.properties(SHOWN_ELSEWHERE)) {
    // JSON lists every counter and flag, where text lists those that are set.
    const isUnset =
      /Blocks$|Time$|^Disabled$/.test(property.key) && /^(?:0|false)$/.test(property.value);
    if (!isUnset) addProperty(node, property);
  }
  for (const child of json.objects('Plans')) node.children.push(readPostgresNode(child));
  return node;
}

export function readPostgresSummary(query: JsonObject): Property[] {
  const times = query.properties(new Set(['Plan'])).filter(({ key }) => key.endsWith(' Time'));
  return times.map(({ key, value }) => ({ key, value: `${value} ms` }));
}

function nameOf(json: JsonObject): string {
  const mode = json.text('Partial Mode');
  const words = [
    json.text('Parallel Aware') === 'true' && 'Parallel',
    json.text('Async Capable') === 'true' && 'Async',
    mode !== 'Simple' && mode,
    operatorOf(json),
    json.text('Scan Direction') === 'Backward' && 'Backward',
  ];
  return words.filter(Boolean).join(' ');
}

function operatorOf(json: JsonObject): string {
  const type = json.required('Node Type');
  const strategy = json.text('Strategy') ?? '';
  const joinType = json.text('Join Type') ?? 'Inner';
  if (joinType !== 'Inner') return `${type.replace(/ Join$/, '')} ${joinType} Join`;
  if (type === 'Aggregate') return AGGREGATES.get(strategy) ?? type;
  if (type === 'ModifyTable') return json.text('Operation') ?? type;
  if (type !== 'SetOp') return type;
  return `${strategy === 'Hashed' ? 'Hash' : ''}SetOp ${json.text('Command') ?? ''}`.trim();
}

function subjectOf(json: JsonObject): string | undefined {
  const source = SOURCES.map((key) => json.text(key)).find(Boolean);
  const alias = json.text('Alias');
  const index = json.text('Index Name');
  const qualified = source && [json.text('Schema'), source].filter(Boolean).join('.');
  const target = [qualified, alias !== source && alias].filter(Boolean).join(' ');
  if (index) return target ? `using ${index} on ${target}` : `on ${index}`;
  return target ? `on ${target}` : undefined;
}
