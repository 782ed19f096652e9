/** Spark's EXPLAIN: simple, extended, cost and formatted, with or without adaptive execution. */
import { findLine, isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { doubtsAboutEnd } from '../completeness.ts';
import { cutOff } from '../errors.ts';
import {
  nodesOf,
  numberedStages,
  type ImportedNode,
  type ImportedPlan,
  type Stage,
} from '../model.ts';
import { withoutCellFrame } from '../text/cell.ts';
import { addFormattedDetails } from './formatted.ts';
import { OPERATOR } from './operator.ts';
import { BRANCH, isVersion, readSparkTree } from './tree.ts';
import { HEADING, takeTreeLines } from './treeLines.ts';

/** A column's id, an operator's number, or an unresolved operator. */
const OWN_MARK = /\w#\d|\w +\(\d+\)$|- '[A-Z]/;

interface Section {
  /** Undefined for a tree without a heading. */
  readonly name: string | undefined;
  readonly heading: Line;
  /** From the root on. */
  readonly lines: readonly Line[];
}

export function readSpark(pasted: readonly Line[]): ImportedPlan | undefined {
  const lines = withoutCellFrame(pasted);
  const headed = headedSections(lines);
  const sections = headed.length > 0 ? headed : bareSections(lines);
  if (sections.length === 0) return undefined;
  const stages: Stage[] = [];
  const warnings: string[] = [];
  for (const { name, heading, lines: body } of sections) {
    if (body.length === 0) throw cutOff(`${name} has no operators`, spanOf(heading));
    const { lines: drawn, end } = takeTreeLines(body, 0);
    const tree = readSparkTree(drawn);
    const isFormatted = tree.operators.some(({ id }) => id !== undefined);
    const isLast = heading === sections.at(-1)!.heading;
    if (isFormatted) warnings.push(...addFormattedDetails(tree, body.slice(end)));
    else if (isLast) warnings.push(...doubtsAboutEnd(tree.operators.at(-1)!.node));
    stages.push(...stagesOf(name ?? 'Plan', tree.root));
  }
  const last = sections.at(-1)!.name;
  if (last?.includes('Logical')) {
    warnings.push(`The output stops at “${last}”, before the physical plan.`);
  }
  const isNamed = new Set(stages.map(({ name }) => name)).size === stages.length;
  return {
    engine: 'spark',
    stages: isNamed ? stages : numberedStages(stages.map(({ root }) => root)),
    summary: [],
    warnings: [...new Set(warnings)],
  };
}

function headedSections(lines: readonly Line[]): Section[] {
  return lines.flatMap((heading, index) => {
    const name = HEADING.exec(heading.text)?.[1];
    if (name === undefined) return [];
    const body = lines.slice(
      index + 1,
      findLine(lines, index + 1, ({ text }) => HEADING.test(text)),
    );
    // The analyzed plan opens with the result's columns, on a line of their own.
    const hasColumns = name.startsWith('Analyzed') && !BRANCH.test(body.at(1)?.text ?? '');
    const root = findLine(body, hasColumns ? 1 : 0, (line) => !isBlank(line));
    return { name, heading, lines: body.slice(root) };
  });
}

function bareSections(lines: readonly Line[]): Section[] {
  const isOperator = ({ text }: Line): boolean => OPERATOR.test(text.replace(BRANCH, '').trim());
  const isBranch = (line: Line): boolean => BRANCH.test(line.text);
  if (!lines.some((line) => isBranch(line) && isOperator(line) && OWN_MARK.test(line.text))) {
    return [];
  }
  const sections: Section[] = [];
  for (let index = findLine(lines, 0, isBranch); index < lines.length;) {
    const root = lines[index - 1] as Line | undefined;
    if (!root || !isOperator(root)) {
      throw cutOff('the operator above this one is missing', spanOf(lines[index]));
    }
    sections.push({ name: undefined, heading: root, lines: lines.slice(index - 1) });
    // The trees after a formatted one are its subqueries.
    if (/ \(\d+\)$/.test(root.text)) break;
    index = findLine(lines, takeTreeLines(lines, index - 1).end, isBranch);
  }
  return sections;
}

/** An adaptive plan that has run holds two versions, which become two stages. */
function stagesOf(name: string, root: ImportedNode): Stage[] {
  const versions = nodesOf(root).find((node) => node.children.some(isVersion))?.children ?? [];
  const latest = { name, root: inVersion(root, 0) };
  if (versions.length < 2) return [latest];
  const titleOf = (version: ImportedNode): string => version.name.replaceAll('=', '').trim();
  return [
    { name: titleOf(versions[1]), root: inVersion(root, -1) },
    { ...latest, name: titleOf(versions[0]) },
  ];
}

function inVersion(node: ImportedNode, index: number): ImportedNode {
  const children = node.children.some(isVersion)
    ? node.children.at(index)!.children
    : node.children;
  return { ...node, children: children.map((child) => inVersion(child, index)) };
}
