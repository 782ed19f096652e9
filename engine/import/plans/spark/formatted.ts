/** The formatted mode, whose tree only numbers the operators. Details and subqueries follow it. */
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff } from '../errors.ts';
import { nodesOf, type ImportedNode } from '../model.ts';
import { addDetailLine, addNullAwareFlag, type SparkOperator } from './operator.ts';
import { readSparkTree, type SparkTree } from './tree.ts';
import { takeTreeLines } from './treeLines.ts';

const BLOCK_HEADING = /^\s*\((\d+)\) [A-Z]/;
const SUBQUERY_HEADING = /^\s*Subquery:\d+ Hosting operator id = (\d+) /;
const BROADCAST_FLAG = /^HashedRelationBroadcastMode\(.*\),(true|false)\)/;

/** Fills the tree in from the lines after it, and returns warnings. */
export function addFormattedDetails(tree: SparkTree, lines: readonly Line[]): string[] {
  const operators = [...tree.operators];
  hangSubqueries(operators, lines);
  const blocks = blocksOf(lines);
  for (const { node, id } of operators) {
    const block = id === undefined ? undefined : blocks.get(id);
    for (const line of block ?? []) addDetailLine(node, line);
  }
  for (const { node } of operators) copyNullAwareFlag(node);
  const isWhole = operators.every(({ id }) => id === undefined || blocks.has(id));
  return isWhole
    ? []
    : ['The details of some operators are missing, and with them their conditions.'];
}

function hangSubqueries(operators: SparkOperator[], lines: readonly Line[]): void {
  for (const [index, line] of lines.entries()) {
    const hostId = SUBQUERY_HEADING.exec(line.text)?.[1];
    const next = lines.at(index + 1);
    // A reused subquery has a heading and no tree.
    if (hostId === undefined || !next || isBlank(next) || SUBQUERY_HEADING.test(next.text)) {
      continue;
    }
    const host = operators.find(({ id }) => id === hostId);
    if (!host) {
      throw cutOff(`operator ${hostId}, which holds this subquery, is missing`, spanOf(line));
    }
    const subquery = readSparkTree(takeTreeLines(lines, index + 1).lines);
    subquery.root.label = 'subquery';
    host.node.children.push(subquery.root);
    operators.push(...subquery.operators);
  }
}

function blocksOf(lines: readonly Line[]): Map<string, string[]> {
  const blocks = new Map<string, string[]>();
  let block: string[] | undefined;
  for (const line of lines) {
    const id = BLOCK_HEADING.exec(line.text)?.[1];
    if (id !== undefined) {
      block = [];
      blocks.set(id, block);
    } else if (isBlank(line)) {
      block = undefined;
    } else {
      block?.push(line.text.trim());
    }
  }
  return blocks;
}

/** This mode prints the flag only on the exchange that feeds the join. */
function copyNullAwareFlag(join: ImportedNode): void {
  if (join.name !== 'BroadcastHashJoin') return;
  const build = join.children.filter(({ label }) => label === undefined).at(1);
  const exchange = build && nodesOf(build).find(({ name }) => name !== 'BroadcastQueryStage');
  if (exchange?.name !== 'BroadcastExchange') return;
  const flag = BROADCAST_FLAG.exec(exchange.details.at(0)?.value ?? '')?.[1];
  if (flag) addNullAwareFlag(join, flag);
}
