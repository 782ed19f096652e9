/** DataFusion's EXPLAIN in every format, with or without the table round it. */
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { checkInputs } from '../completeness.ts';
import { cutOff, unreadable } from '../errors.ts';
import {
  nodesOf,
  numberedStages,
  type ImportedNode,
  type ImportedPlan,
  type Property,
  type Stage,
} from '../model.ts';
import { readDrawings } from '../text/boxes.ts';
import { isUnclosed } from '../text/brackets.ts';
import { checkNotElided, endOfBlock, IndentedTree, indentOf } from '../text/indentation.ts';
import { objectsIn, readJsonDocuments } from '../text/json.ts';
import { readOperatorBox, readOperatorJson, readOperatorLine } from './operator.ts';
import { readTableRows, readTestRows, withoutTestPrefixes, type PlanRow } from './rows.ts';

const BARE_ROOT = new RegExp(
  '^\\s*(?:[A-Z]\\w+Exec(?:$|[:,(])|(?:Union|Distinct:|EmptyRelation)(?:$| \\[|:)|' +
    '(?:Projection|Filter|Sort|Limit|Aggregate|WindowAggr|TableScan|SubqueryAlias|Subquery|Values|' +
    'DistinctOn|RecursiveQuery|Repartition|Unnest|Dml|Create\\w+|CrossJoin|[A-Z]\\w+ Join):)',
);

export function datafusionPlan(stages: readonly Stage[]): ImportedPlan {
  return { engine: 'datafusion', stages, summary: [], warnings: [] };
}

/** Output whose rows are labelled `logical_plan`, `physical_plan` and so on. */
export function readDatafusionRows(lines: readonly Line[]): ImportedPlan | undefined {
  const table = readTableRows(lines);
  const rows = table.length > 0 ? table : readTestRows(lines);
  if (rows.length === 0) return undefined;
  const stages: Stage[] = [];
  const summary: Property[] = [];
  const warnings: string[] = [];
  for (const row of rows) {
    const text = row.cell
      .map((line) => line.text.trim())
      .join(' ')
      .trim();
    const previous = stages.at(-1);
    if (row.type.endsWith('_error')) {
      warnings.push(`DataFusion could not finish planning, and said: ${text}`);
    } else if (!/plan/i.test(row.type)) {
      summary.push({ key: row.type, value: text });
    } else if (text === 'SAME TEXT AS ABOVE') {
      if (!previous) throw cutOff('the plan that this row repeats is missing', spanOf(row.heading));
      stages.push({ name: row.type, root: previous.root });
    } else {
      const root = readCell(row);
      const annotates = previous && row.type.startsWith(`${previous.name}_with_`);
      if (annotates) annotate(previous.root, root);
      else stages.push({ name: row.type, root });
    }
  }
  const last = stages.at(-1);
  if (!last) {
    throw unreadable(warnings.at(0) ?? 'This table holds no plan.', spanOf(rows[0].heading));
  }
  if (/^initial_| after /.test(last.name) && warnings.length === 0) {
    warnings.push(`The output stops at “${last.name}”, before the final plan.`);
  }
  return { ...datafusionPlan(stages), summary, warnings };
}

/** Trees in the indent format with nothing round them. */
export function readBareDatafusion(pasted: readonly Line[]): ImportedPlan | undefined {
  const lines = withoutTestPrefixes(pasted);
  const roots: ImportedNode[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!BARE_ROOT.test(lines[index].text)) continue;
    const end = endOfBlock(lines, index);
    const block = lines.slice(index, end);
    const next = lines.at(end);
    if (next) checkNotElided(next);
    if (next && BARE_ROOT.test(next.text)) {
      throw cutOff('the operator above this one is missing', spanOf(next));
    }
    roots.push(readIndented(block));
    checkLastLine(block.at(-1)!);
    index = end - 1;
  }
  return roots.length > 0 ? datafusionPlan(numberedStages(roots)) : undefined;
}

/** Only the last line is checked, since a physical plan prints strings without their quotes. */
function checkLastLine(line: Line): void {
  if (isUnclosed(line.text) || /[,=]$|TableScan:?$/.test(line.text)) {
    throw cutOff('this line is not whole', spanOf(line));
  }
}

function readCell(row: PlanRow): ImportedNode {
  const lines = withoutTestPrefixes(row.cell).filter((line) => !isBlank(line));
  if (lines.length === 0) throw cutOff(`${row.type} is empty`, spanOf(row.heading));
  if (/^\s*┌/.test(lines[0].text)) {
    const drawing = readDrawings(lines).at(0);
    if (drawing) return readOperatorBox(drawing.root);
  } else if (/^\s*\[/.test(lines[0].text)) {
    const plan = objectsIn(readJsonDocuments(lines).at(0)?.value).at(0)?.object('Plan');
    if (plan) return readOperatorJson(plan);
  }
  const root = readIndented(lines);
  if (!row.heading.text.endsWith('|')) checkLastLine(lines.at(-1)!);
  return root;
}

function readIndented(lines: readonly Line[]): ImportedNode {
  const [first, ...rest] = lines.filter((line) => !isBlank(line));
  const tree = new IndentedTree(readLine(first), indentOf(first));
  for (const line of rest) tree.add(readLine(line), indentOf(line));
  checkInputs(tree.root, isInput);
  return tree.root;
}

/** The subqueries of an operator's expressions come first. Any after them is a lateral input. */
function isInput(child: ImportedNode, parent: ImportedNode): boolean {
  const text = parent.details.map(({ value }) => value).join();
  const inExpressions = text.split('<subquery>').length - 1;
  return child.name !== 'Subquery' || parent.children.indexOf(child) >= inExpressions;
}

function readLine(line: Line): ImportedNode {
  checkNotElided(line);
  const node = readOperatorLine(line);
  if (!node) throw unreadable('This line is not an operator of DataFusion.', spanOf(line));
  return node;
}

/** VERBOSE prints a physical plan again with its statistics, and once more with its schema. */
function annotate(plain: ImportedNode, annotated: ImportedNode): void {
  const targets = nodesOf(plain);
  const sources = nodesOf(annotated);
  for (const [index, node] of targets.entries()) {
    const source = sources.at(index);
    if (source?.name !== node.name) {
      throw cutOff('this plan lacks operators of the one that it repeats', annotated.span);
    }
    node.columns ??= source.columns;
    node.metrics.estimatedRows ??= source.metrics.estimatedRows;
    node.extras.push(...source.extras);
  }
}
