/**
 * Spark's drawing of a tree. An input stands three columns right of its parent, and a subquery six.
 * The versions of a nested adaptive plan are drawn at the wrong depth, so depth alone does not tell
 * whose a line is: it goes to the nearest operator that is at the right place and can still take it.
 */
import { spanOf, type Line } from '../../paste/lines.ts';
import { checkInputs, checkSize } from '../completeness.ts';
import { cutOff, unreadable } from '../errors.ts';
import { newNode, type ImportedNode } from '../model.ts';
import { checkNotElided } from '../text/indentation.ts';
import { readSparkOperator, type SparkOperator } from './operator.ts';

export const BRANCH = /^[ :]*([+:])- /;
const PREFIX = /^[ :]*[+:]- |^[ :]*/;
const VERSION = /^== (?:Final|Current|Initial) Plan ==$/;
const NESTED_IN_SCAN = /Subquery|Relation$/;
const STEP = 3;

interface Entry {
  readonly node: ImportedNode;
  readonly indent: number;
  /** The branch of its latest input: `:` promises another, and `+` is the last. */
  branch?: string;
}

export interface SparkTree {
  readonly root: ImportedNode;
  readonly operators: readonly SparkOperator[];
}

/** An adaptive plan's children are its versions, such as `== Final Plan ==`, each over its root. */
export function isVersion(node: ImportedNode): boolean {
  return VERSION.test(node.name);
}

export function opensVersion(line: Line): boolean {
  return VERSION.test(line.text.replace(PREFIX, ''));
}

export function readSparkTree(lines: readonly Line[]): SparkTree {
  const operators: SparkOperator[] = [];
  const path: Entry[] = [];
  for (const line of lines) {
    checkNotElided(line);
    const indent = PREFIX.exec(line.text)![0].length;
    const text = line.text.slice(indent);
    const operator = VERSION.test(text)
      ? { node: newNode(text, spanOf(line)), id: undefined }
      : readSparkOperator(text, spanOf(line));
    if (!operator) throw unreadable('This line is not an operator of Spark.', spanOf(line));
    const entry = { node: operator.node, indent };
    if (path.length > 0) attach(path, entry, BRANCH.exec(line.text)?.[1]);
    path.push(entry);
    operators.push(operator);
  }
  const root = path[0].node;
  finish(path, 0);
  checkSize(root);
  checkInputs(root, (child) => child.label === undefined);
  return { root, operators };
}

function attach(path: Entry[], child: Entry, branch: string | undefined): void {
  const index = parentIndex(path, child);
  if (index < 0) throw cutOff('the operator above this one is missing', child.node.span);
  finish(path, index + 1);
  const parent = path[index];
  parent.node.children.push(child.node);
  if (isVersion(child.node)) return;
  if (child.indent !== parent.indent + 2 * STEP) parent.branch = branch;
  else child.node.label = labelOfNested(parent.node, child.node);
}

function labelOfNested(parent: ImportedNode, child: ImportedNode): string {
  const holdsPlan =
    /Command$|^InMemory|^(?:CTE|UnionLoop|EmptyRelation)$/.test(parent.name) ||
    child.name === 'InMemoryRelation';
  return holdsPlan ? 'inner plan' : 'subquery';
}

function parentIndex(path: readonly Entry[], child: Entry): number {
  const last = path.at(-1)!.node;
  if (isVersion(last) && last.children.length === 0) return path.length - 1;
  if (isVersion(child.node)) return path.findLastIndex(({ node }) => awaitsVersion(node));
  const exact = path.findLastIndex((entry) => canTake(entry, child));
  if (exact >= 0) return exact;
  return path.findLastIndex(({ node, indent }) => indent < child.indent && !isVersion(node));
}

function awaitsVersion({ name, children }: ImportedNode): boolean {
  return name === 'AdaptiveSparkPlan' && children.length < 2 && children.every(isVersion);
}

function canTake({ node, indent, branch }: Entry, child: Entry): boolean {
  if (branch === '+' || isVersion(node) || node.children.some(isVersion)) return false;
  const isScan = node.name.endsWith('Scan');
  if (child.indent === indent + STEP) return !isScan;
  return child.indent === indent + 2 * STEP && (!isScan || NESTED_IN_SCAN.test(child.node.name));
}

/** Takes the entries from `start` on off the path, since no later line is theirs. */
function finish(path: Entry[], start: number): void {
  for (const { node, branch } of path.splice(start).toReversed()) {
    if (branch === ':') throw cutOff(`a line from ${node.name} leads to no input`, node.span);
    if (isVersion(node) && !node.children[0]) throw cutOff('this plan is empty', node.span);
  }
}
