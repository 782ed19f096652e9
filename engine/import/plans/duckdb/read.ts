/** DuckDB's JSON and boxes, from EXPLAIN and from EXPLAIN ANALYZE. */
import type { Line } from '../../paste/lines.ts';
import {
  newNode,
  numberedStages,
  type ImportedNode,
  type ImportedPlan,
  type Metrics,
} from '../model.ts';
import type { Box, Drawing } from '../text/boxes.ts';
import { readEntries, splitHeading } from '../text/boxText.ts';
import { itemsIn, objectsIn, printJson, type JsonDocument, type JsonObject } from '../text/json.ts';
import { readMilliseconds, readNumber } from '../text/values.ts';
import { addEntry } from './entries.ts';

/** What profiling puts above the query's own plan. */
const WRAPPERS = new Set(['QUERY', 'Query', 'EXPLAIN_ANALYZE', 'RESULT_COLLECTOR']);
const JOIN_TYPE = /^(?:INNER|LEFT|RIGHT|FULL|OUTER|MARK|SINGLE|(?:RIGHT_)?(?:SEMI|ANTI))$/;

interface Found {
  readonly root: ImportedNode;
  readonly before: readonly Line[];
}

export function readDuckdbJson(documents: readonly JsonDocument[]): ImportedPlan {
  const found = documents.flatMap(({ value, before }) =>
    objectsIn(value).map((json) => ({ root: readJsonNode(json, 'QUERY'), before })),
  );
  const seconds = readNumber(objectsIn(documents.at(-1)?.value).at(0)?.text('latency'));
  return planOf(found, seconds === undefined ? undefined : `${seconds.toFixed(4)}s`);
}

export function readDuckdbBoxes(drawings: readonly Drawing[]): ImportedPlan {
  const found = drawings.map(({ root, before }) => ({ root: readBoxNode(root), before }));
  return planOf(found, bannerIn(found.at(-1)!.before, /Total Time: (\S+)/));
}

function planOf(found: readonly Found[], totalTime: string | undefined): ImportedPlan {
  const stages = numberedStages(found.map(({ root }) => unwrapped(root))).map((stage, index) => ({
    name: bannerIn(found[index].before, /││ *(\w[\w ]* Plan) *││/) ?? stage.name,
    root: stage.root,
  }));
  const summary = totalTime ? [{ key: 'Total Time', value: totalTime }] : [];
  const stopsEarly = stages[0].name.startsWith('Unoptimized') && stages.length < 3;
  const warnings = stopsEarly ? ['The output stops before the physical plan.'] : [];
  return { engine: 'duckdb', stages, summary, warnings };
}

function bannerIn(lines: readonly Line[], pattern: RegExp): string | undefined {
  return lines.map((line) => pattern.exec(line.text)?.[1]).findLast(Boolean);
}

function unwrapped(node: ImportedNode): ImportedNode {
  return WRAPPERS.has(node.name) && node.children.length === 1 ? unwrapped(node.children[0]) : node;
}

function readJsonNode(json: JsonObject, nameless?: string): ImportedNode {
  const name = json.text('operator_name') ?? json.text('operator_type') ?? json.text('name');
  const node = newNode(name?.trim() ?? nameless ?? json.required('name'), json.span);
  const seconds = readNumber(json.text('operator_timing') ?? json.text('timing'));
  node.metrics.rows = readNumber(json.text('operator_cardinality') ?? json.text('cardinality'));
  node.metrics.milliseconds = seconds === undefined ? undefined : seconds * 1_000;
  for (const [key, value] of json.object('extra_info')?.fields ?? []) {
    addEntry(node, key, itemsIn(value).map(printJson));
  }
  for (const child of json.objects('children')) node.children.push(readJsonNode(child));
  return node;
}

function readBoxNode(box: Box): ImportedNode {
  const { name, body } = splitHeading(box);
  const node = newNode(name, box.span);
  const text = body.filter((line, index) => !takeFigure(node.metrics, line, body.at(index + 1)));
  // Before version 1.1, the join type has no label.
  const labelled = text.map((line) =>
    name.endsWith('JOIN') && JOIN_TYPE.test(line) && !text.includes('Join Type:')
      ? `Join Type: ${line}`
      : line,
  );
  for (const { key, values } of readEntries(labelled, box.width)) {
    if (key === 'Join Type' && values.length > 1) addEntry(node, 'Conditions', values.splice(1));
    addEntry(node, key, values);
  }
  for (const child of box.children) node.children.push(readBoxNode(child));
  return node;
}

/** Records the line in `metrics` if it is a row count or a time. */
function takeFigure(metrics: Metrics, line: string, next: string | undefined): boolean {
  const estimate = /^~([\d,]+) rows?$/i.exec(line) ?? /^EC ?[:=] ?(\d+)$/.exec(line);
  const isBareCount = /^\d+$/.test(line) && /^\([\d.]+s\)$/.test(next ?? '');
  const rows = isBareCount ? line : /^([\d,]+) rows?$/i.exec(line)?.[1];
  const time = /^\(?(\d+\.\d+s)\)?$/.exec(line);
  if (estimate) metrics.estimatedRows = readNumber(estimate[1]);
  else if (rows) metrics.rows = readNumber(rows);
  else if (time) metrics.milliseconds = readMilliseconds(time[1]);
  return Boolean(estimate ?? rows ?? time);
}
