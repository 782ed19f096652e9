/** What Presto and Trino write on an operator's own line and on the lines under it. */
import type { Span } from '../../../base/error.ts';
import { newNode, type ImportedNode, type Property } from '../model.ts';
import { bracketed, splitOutside } from '../text/brackets.ts';
import { readMilliseconds, readNumber, readProperty } from '../text/values.ts';

const SOURCE_POSITION = / \(\d+:\d+\)$/;
const BOOKKEEPING_ARGUMENT =
  /^(?:projectLocality|hash|hashColumn|grouped|distribution|dynamicFilters?)$/;
/** The handle of a column in its connector, and the hashes that the planner adds for itself. */
const BOOKKEEPING_ASSIGNMENT = /^\$hashvalue|:= (?:\w*ColumnHandle|[^\s(':]+:\S)/;

/** Reads a heading such as `Aggregate(FINAL)[a][PlanNodeId 3] => [a:integer]`. */
export function readHeading(heading: string, span: Span): ImportedNode {
  const outputsAt = heading.lastIndexOf(' => [');
  const text = outputsAt < 0 ? heading : heading.slice(0, outputsAt);
  const name = /^\w*(?: Unnest)?/.exec(text)![0];
  const node = newNode(name, span);
  for (const group of bracketed(text.slice(name.length))) addArguments(node, group);
  if (outputsAt >= 0) node.extras.push({ key: 'Layout', value: heading.slice(outputsAt + 4) });
  return node;
}

function addArguments(node: ImportedNode, group: string): void {
  if (group.startsWith('PlanNodeId ')) {
    node.extras.push({ key: 'PlanNodeId', value: group.slice('PlanNodeId '.length) });
  } else if (group.startsWith('$hashvalue')) {
    node.extras.push({ key: 'hash', value: group });
  } else if (/^\w+ = /.test(group) && !isBareCriterion(node, group)) {
    for (const part of splitOutside(group, ', ')) {
      const [, key = '', value = part] = /^(\w+) = (.*)$/s.exec(part) ?? [];
      addArgument(node, { key, value });
    }
  } else {
    addArgument(node, { key: group.startsWith('TableHandle') ? 'table' : '', value: group });
  }
}

/** Presto's `SemiJoin[a = b]` looks like a named argument. */
function isBareCriterion(node: ImportedNode, group: string): boolean {
  return (
    node.name.endsWith('Join') && !/^(?:criteria|filter|distribution|type|hash) = /.test(group)
  );
}

export function addArgument(node: ImportedNode, { key, value }: Property): void {
  if (value === '' || value === '[]') return;
  if (key === 'table') node.subject = /\btableName=([^,}]+)/.exec(value)?.[1] ?? shortTable(value);
  const isExtra = key === 'table' || BOOKKEEPING_ARGUMENT.test(key);
  (isExtra ? node.extras : node.details).push({ key, value });
}

function shortTable(handle: string): string {
  return /connectorHandle='([^'{]+)'/.exec(handle)?.[1] ?? handle.split(' ')[0];
}

export function addLine(node: ImportedNode, line: string): void {
  const text = line.trim().replace(SOURCE_POSITION, '');
  if (text === '') return;
  const property = readProperty(text);
  if (/^\S+ := /.test(text)) {
    const isColumnOfTable = node.name.includes('Scan') && /:= \d+$/.test(text);
    const isExtra = isColumnOfTable || BOOKKEEPING_ASSIGNMENT.test(text);
    (isExtra ? node.extras : node.details).push({ key: '', value: text });
  } else if (node.name === 'Values' && text.startsWith('(')) {
    node.details.push({ key: '', value: text });
  } else {
    node.extras.push(property);
    readFigures(node, property);
  }
}

function readFigures({ metrics }: ImportedNode, { key, value }: Property): void {
  if (key === 'Estimates') {
    // A fused operator has an estimate for each of its parts, and the last gives its output.
    metrics.estimatedRows = readNumber([...value.matchAll(/\brows: (\S+)/g)].at(-1)?.[1]);
  } else if (key === 'CPU') {
    metrics.cpuMilliseconds = readMilliseconds(value);
    metrics.rows = readNumber(/Output: ([\d,]+) rows?/.exec(value)?.[1]);
  }
}
