/** The operators in the rounded boxes of DuckDB 2. */
import type { Line } from '../../paste/lines.ts';
import { checkSize } from '../completeness.ts';
import { MOST_LEVELS, tooDeep } from '../errors.ts';
import { joinOf } from '../explain/joins.ts';
import { operatorOf } from '../explain/operators.ts';
import {
  detailOf,
  newNode,
  nodesOf,
  numberedStages,
  type ImportedNode,
  type ImportedPlan,
} from '../model.ts';
import { isUnclosed, splitOutside } from '../text/brackets.ts';
import { readMilliseconds, readNumber, readProperty } from '../text/values.ts';
import { addEntry } from './entries.ts';
import { readRoundDrawings, type RoundBox } from './roundDrawing.ts';

const FIGURES = /(?:^| )(?:(~?)([\d,.' ]*\d) rows?)?(?:(?: · | +|^)([\d.]+[µm]?s))?$/;
const LABEL = /^([A-Z][\w ()]*):(?: +(.*))?$/;
const ABRIDGED =
  'DuckDB left out some details, as it does for quick operators and long text. Its JSON format has them all.';
const SOMEWHERE = 'somewhere below';

export function readDuckdbRoundBoxes(lines: readonly Line[]): ImportedPlan | undefined {
  if (!lines.some(showsOperator)) return undefined;
  const boxes = readRoundDrawings(lines);
  const roots = boxes.filter((box) => !isSummary(box)).map((box) => readBox(box, 1));
  if (roots.length === 0) return undefined;
  roots.forEach(checkSize);
  const summary = boxes.findLast(isSummary)?.lines.map(({ text }) => readProperty(text)) ?? [];
  const isAbridged = roots.flatMap(nodesOf).some((node) => node.isAbridged);
  const warnings = isAbridged ? [ABRIDGED] : [];
  return { engine: 'duckdb', stages: numberedStages(roots), summary, warnings };
}

/** Other programs draw rounded boxes too. */
function showsOperator({ text, start }: Line): boolean {
  const title = /╭─ (\w[\w ]*) /.exec(text)?.[1];
  if (title === undefined) return /│ [A-Z].* rows? · [\d.]+[µm]?s │/.test(text);
  return operatorOf(newNode(title, { start, end: start })) !== undefined;
}

function isSummary({ title }: RoundBox): boolean {
  return title === 'Summary';
}

function readBox(box: RoundBox, level: number): ImportedNode {
  if (level > MOST_LEVELS) throw tooDeep(box.span);
  const children = box.children.map((child) => readBox(child, level + 1));
  if (box.title === '' && box.lines.length > 0) return readGroup(box, children);
  const node = newNode(box.title, box.span);
  node.children.push(...children);
  const lines = box.lines.map(({ text }) => text);
  if (lines.length > 0 && FIGURES.exec(lines.at(-1)!.trim())?.index === 0) {
    takeFigures(node, lines.pop()!.trim());
  }
  for (const { key, value } of entriesOf(lines)) addEntry(node, key, valuesOf(key, value));
  const lacksType = joinOf(node)?.type === 'inner' && detailOf(node, 'Join Type') === undefined;
  if (lacksType || lines.some((line) => /…(?:$|[ ,])/.test(line))) node.isAbridged = true;
  return node;
}

/** Records the rows and the time at the end of the text, and returns what precedes them. */
function takeFigures({ metrics }: ImportedNode, text: string): string {
  const figures = FIGURES.exec(text);
  if (!figures) return text;
  const [, tilde, rows, time] = figures;
  metrics[tilde ? 'estimatedRows' : 'rows'] = readNumber(rows?.replace(/\D/g, ''));
  metrics.milliseconds = readMilliseconds(time);
  return text.slice(0, figures.index).trim();
}

function entriesOf(lines: readonly string[]): { key: string; value: string }[] {
  const entries: { key: string; value: string }[] = [];
  for (const line of lines) {
    const last = entries.at(-1);
    const label =
      last && isUnclosed(last.value) && !last.value.includes('…') ? null : LABEL.exec(line);
    if (label) entries.push({ key: label[1], value: label[2] ?? '' });
    else if (last) last.value = `${last.value} ${line.trim()}`.trim();
    else entries.push({ key: '', value: line });
  }
  return entries;
}

/** Conditions are listed with commas, and have lost their outer brackets. */
function valuesOf(key: string, value: string): string[] {
  const values = splitOutside(value, ', ');
  if (values.length === 1 || !/^(?:Conditions|Filters)$/.test(key)) return [value];
  return values.map((each) => (splitOutside(each, ' OR ').length > 1 ? `(${each})` : each));
}

/** A box without a title lists a chain that goes on below it, or a whole subtree, parents first. */
function readGroup({ lines }: RoundBox, below: readonly ImportedNode[]): ImportedNode {
  const nodes = lines.map(({ text, span }) => {
    const node = newNode('', span);
    const heading = takeFigures(node, text);
    const [, name = heading, table] = /^(.*(?:Scan|SCAN)) (.+)$/.exec(heading) ?? [];
    return Object.assign(node, { name, subject: table, isAbridged: true });
  });
  const inputs = nodes.map((node) => (below.length > 0 ? 1 : usualInputs(node)));
  if (below.length > 0 || fillsOneTree(inputs)) linkInOrder(nodes, inputs);
  else nodes[0].children.push(...nodes.slice(1).map((node) => ({ ...node, label: SOMEWHERE })));
  nodes.at(-1)!.children.push(...below);
  return nodes[0];
}

/** NaN where the number varies too much to build on. */
function usualInputs(node: ImportedNode): number {
  const operator = operatorOf(node);
  if (!operator || /delim.join/i.test(node.name)) return NaN;
  return operator.kind === 'union' || operator.kind === 'cte' ? 2 : operator.inputs;
}

function fillsOneTree(inputs: readonly number[]): boolean {
  let wanted = 1;
  for (const count of inputs) {
    if (wanted === 0) return false;
    wanted += count - 1;
  }
  return wanted === 0;
}

function linkInOrder(nodes: readonly ImportedNode[], inputs: readonly number[]): void {
  const waiting: ImportedNode[] = [];
  for (const [index, node] of nodes.entries()) {
    waiting.pop()?.children.push(node);
    waiting.push(...Array<ImportedNode>(inputs[index]).fill(node));
  }
}
