/** One operator of DataFusion, from its line in the indent format, its box or its JSON. */
import { spanOf, type Line } from '../../paste/lines.ts';
import { newNode, type ImportedNode, type Property, type StatedColumn } from '../model.ts';
import type { Box } from '../text/boxes.ts';
import { readEntries, splitHeading } from '../text/boxText.ts';
import { splitOutside } from '../text/brackets.ts';
import type { JsonObject } from '../text/json.ts';
import { readMilliseconds, readNumber } from '../text/values.ts';

const OPERATOR_LINE = /^([A-Z]\w*(?: Join| ?\(\w+\))?)(?:$|:|,| (?=\[|\w+=))/;
const ANNOTATION = /(?:^|, )(metrics|statistics|schema)=\[/g;
const NAMES_SUBJECT = new Set(['TableScan', 'SubqueryAlias']);
const JSON_STRUCTURE = new Set([
  'Node Type',
  'Plans',
  'Relation Name',
  'Alias',
  'Actual Rows',
  'Actual Total Time',
]);

export function readOperatorLine(line: Line): ImportedNode | undefined {
  const text = line.text.trim();
  const name = OPERATOR_LINE.exec(text)?.[1];
  if (!name) return undefined;
  const node = newNode(name, spanOf(line));
  const annotated = text.slice(name.length).replace(/^:/, '');
  const rest = takeLogicalSchema(node, takeAnnotations(node, annotated)).replace(/^,/, '').trim();
  if (NAMES_SUBJECT.has(name)) {
    node.subject = splitOutside(rest, ' ')[0];
    node.details.push(...readArguments(rest.slice(node.subject.length).trim()));
  } else if (name.endsWith(' Join')) {
    const [on, ...filter] = splitOutside(` ${rest}`, ' Filter: ').map((part) => part.trim());
    if (on) node.details.push({ key: '', value: on });
    if (filter.length > 0) node.details.push({ key: 'Filter', value: filter.join(' Filter: ') });
  } else {
    node.details.push(...readArguments(rest));
  }
  return node;
}

/** Splits before each `key=`, and so keeps a plain list of expressions together. */
function readArguments(text: string): Property[] {
  const properties: Property[] = [];
  for (const part of text ? splitOutside(text, ', ') : []) {
    const named = /^(\w+)(?:=|: )(.*)$/.exec(part);
    const open = named ? undefined : properties.pop();
    if (named) properties.push({ key: named[1], value: named[2] });
    else {
      properties.push(
        open ? { ...open, value: `${open.value}, ${part}` } : { key: '', value: part },
      );
    }
  }
  return properties;
}

/** Reads the lists that options append to a physical operator, and returns what precedes them. */
function takeAnnotations(node: ImportedNode, text: string): string {
  let rest = text.trim();
  for (const match of [...rest.matchAll(ANNOTATION)].toReversed()) {
    if (!rest.endsWith(']')) break;
    const [opening, key] = match;
    const value = rest.slice(match.index + opening.length, -1);
    rest = rest.slice(0, match.index);
    if (key === 'schema') node.columns = readSchema(value);
    else if (value) node.extras.push({ key, value });
    if (key === 'metrics') readMetrics(node, value);
    if (key === 'statistics') {
      node.metrics.estimatedRows = readNumber(/^Rows=\w+\((\d+)\)/.exec(value)?.[1]);
    }
  }
  return rest;
}

function readMetrics(node: ImportedNode, text: string): void {
  // Large counts are rounded, as in `1.20 K`. They stay among the extras, as printed.
  node.metrics.rows = readNumber(/\boutput_rows=([^,]+)/.exec(text)?.[1]);
  node.metrics.cpuMilliseconds = readMilliseconds(/\belapsed_compute=([^,]+)/.exec(text)?.[1]);
}

/** A logical operator's schema is a last word such as `[a:Int32, b:Utf8;N]`. */
function takeLogicalSchema(node: ImportedNode, text: string): string {
  const last = splitOutside(text, ' ').at(-1)!;
  if (node.name.endsWith('Exec') || !/^\[.*\]$/.test(last)) return text;
  node.columns = readSchema(last.slice(1, -1));
  return node.columns ? text.slice(0, -last.length) : text;
}

function readSchema(text: string): StatedColumn[] | undefined {
  const columns: StatedColumn[] = [];
  let name = '';
  for (const part of text ? splitOutside(text, ', ') : []) {
    const pieces = splitOutside(part, ':');
    const type = pieces.length > 1 ? /^([A-Z].*?)(;N)?$/.exec(pieces.at(-1)!) : null;
    // A column is named after its expression, which may itself hold a comma.
    name += type ? pieces.slice(0, -1).join(':') : `${part}, `;
    if (!type) continue;
    columns.push({ name, type: type[1], nullable: type[2] !== undefined });
    name = '';
  }
  return name === '' ? columns : undefined;
}

export function readOperatorBox(box: Box): ImportedNode {
  const { name, body } = splitHeading(box);
  const node = newNode(name, box.span);
  for (const { key, values } of readEntries(body, box.width)) {
    node.details.push({ key, value: values.join(' ') });
  }
  for (const child of box.children) node.children.push(readOperatorBox(child));
  return node;
}

/** The `pgjson` format, which borrows the outline of PostgreSQL's. */
export function readOperatorJson(json: JsonObject): ImportedNode {
  const type = json.required('Node Type');
  const alias = json.text('Alias');
  const node = newNode(type === 'Subquery' && alias ? 'SubqueryAlias' : type, json.span);
  node.subject = json.text('Relation Name') ?? alias;
  node.metrics.rows = readNumber(json.text('Actual Rows'));
  node.metrics.milliseconds = readNumber(json.text('Actual Total Time'));
  for (const property of json.properties(JSON_STRUCTURE)) {
    const isExtra = /^(?:Output|Extras|Join Constraint)$/.test(property.key);
    (isExtra ? node.extras : node.details).push(property);
  }
  for (const child of json.objects('Plans')) node.children.push(readOperatorJson(child));
  return node;
}
