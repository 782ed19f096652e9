/** PostgreSQL's text format. */
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { checkInputs, wasPruned } from '../completeness.ts';
import { cutOff } from '../errors.ts';
import {
  newNode,
  nodesOf,
  numberedStages,
  type ImportedNode,
  type ImportedPlan,
  type Metrics,
  type Property,
} from '../model.ts';
import { bracketed, isUnclosed, splitOutside, withoutStrings } from '../text/brackets.ts';
import { checkNotElided, IndentedTree, indentOf } from '../text/indentation.ts';
import { withText } from '../text/markup.ts';
import { readNumber, readProperty } from '../text/values.ts';
import { addProperty } from './properties.ts';
import { withoutWrapping } from './wrapping.ts';

const FIGURES = / \((?:cost=|actual ?(?:time|rows)=|never ?executed)/;
const ARROW = /^\s*-> +/;
const SUBPLAN = /^(?:(?:SubPlan|InitPlan) \S+(?: \(returns [^)]*\))?|CTE (?!Scan on )[^:]+)$/;
const SUMMARY =
  /^(?:(?:Planning|Execution) [Tt]ime|Total runtime|Planning|JIT|Settings|Serialization|Query Identifier|Trigger .*?):/;
/** What tells a root from prose when the costs are off. */
const BARE_ROOT = new RegExp(
  '^\\s*(?:Parallel |Partial |Finalize )*(?:' +
    [
      '[A-Z][\\w ]* Scan(?: Backward)?(?: \\(\\w+\\))? (?:on|using) \\S.*',
      '(?:Insert|Update|Delete|Merge) on \\S.*',
      '(?:Hash|Merge|Nested Loop)(?: [A-Z]\\w+){0,2} Join|Nested Loop',
      '(?:Hash|Group|Mixed)?Aggregate|(?:Hash)?SetOp [A-Z][\\w ]+|(?:Incremental )?Sort',
      '(?:Merge )?Append|Gather(?: Merge)?|Foreign Scan|Custom Scan \\(\\w+\\)|Recursive Union',
      'Result|Limit|Unique|Group|WindowAgg|ProjectSet|LockRows|Materialize',
    ].join('|') +
    ')$',
);

export function readPostgresText(pasted: readonly Line[]): ImportedPlan | undefined {
  const lines = withoutWrapping(pasted, startsAfresh).filter((line) => !isBlank(line));
  const roots: ImportedNode[] = [];
  const summary: Property[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (isRoot(lines, index)) {
      const { block, end } = takeBlock(lines, index);
      roots.push(readTree(block));
      index = end - 1;
    } else if (ARROW.test(line.text) && looksLikeOperator(line.text.replace(ARROW, ''))) {
      throw cutOff('the operator above this one is missing', spanOf(line));
    } else if (SUMMARY.test(line.text.trim())) {
      summary.push(readProperty(line.text.trim()));
    }
  }
  if (roots.length === 0) return undefined;
  const stated = summary.filter(({ value }) => value !== '');
  return { engine: 'postgres', stages: numberedStages(roots), summary: stated, warnings: [] };
}

/** A line that fills the window by chance is followed by one of these. */
function startsAfresh({ text }: Line): boolean {
  const isPlanLine = /^\s+(?:-> |[A-Z][\w -]+: )/.test(text) || SUBPLAN.test(text.trim());
  return isPlanLine || SUMMARY.test(text.trim()) || BARE_ROOT.test(text);
}

function looksLikeOperator(text: string): boolean {
  return (
    BARE_ROOT.test(text) ||
    (/^\s*[A-Z][^:]*?(?: on .*)? \((?:cost=|actual ?\w+=|never ?executed)/.test(text) &&
      !/^\s*Worker/.test(text))
  );
}

function isRoot(lines: readonly Line[], index: number): boolean {
  const { text } = lines[index];
  if (!looksLikeOperator(text)) return false;
  // One word, such as `Result`, is as likely a heading, unless more of a plan follows or nothing does.
  const next = lines.at(index + 1);
  if (text.trim().includes(' ') || !next) return true;
  const isPlanLine = /^\s*(?:->|[A-Z][\w -]+: )/.test(next.text) || SUBPLAN.test(next.text.trim());
  return isPlanLine && (indentOf(next) > indentOf(lines[index]) || SUMMARY.test(next.text.trim()));
}

/** The root and the lines under it, with those that a narrow window broke made whole again. */
function takeBlock(lines: readonly Line[], start: number): { block: Line[]; end: number } {
  const block: Line[] = [];
  const indent = indentOf(lines[start]);
  let end = start;
  while (end < lines.length) {
    let line = lines[end];
    if (end > start) checkNotElided(line);
    if (end > start && (indentOf(line) <= indent || SUMMARY.test(line.text.trim()))) break;
    for (end++; isUnclosed(line.text); end++) {
      if (end === lines.length || ARROW.test(lines[end].text)) {
        throw cutOff('a bracket or quote on this line is not closed', spanOf(line));
      }
      line = withText(line, `${line.text} ${lines[end].text.trim()}`);
    }
    block.push(line);
  }
  return { block, end };
}

function readTree([first, ...rest]: readonly Line[]): ImportedNode {
  const tree = new IndentedTree(readOperator(first), indentOf(first));
  let label: Line | undefined;
  for (const line of rest) {
    const text = line.text.trim();
    if (ARROW.test(line.text)) {
      const node = readOperator(line);
      node.label = label?.text.trim();
      // A subplan is indented under its label, and so deeper than the inputs before it.
      tree.add(node, indentOf(label ?? line));
      label = undefined;
    } else if (SUBPLAN.test(text)) {
      label = line;
    } else {
      addProperty(tree.ownerAt(indentOf(line))!, readProperty(text));
    }
  }
  if (label) throw cutOff(`${label.text.trim()} has no operators`, spanOf(label));
  checkWhole(tree);
  return tree.root;
}

function readOperator(line: Line): ImportedNode {
  const text = line.text.replace(ARROW, '').trim();
  const figuresAt = text.search(FIGURES);
  const heading = figuresAt < 0 ? text : text.slice(0, figuresAt).trimEnd();
  const [name] = splitOutside(splitOutside(heading, ' on ')[0], ' using ');
  const node = newNode(name, spanOf(line));
  node.subject = heading.slice(name.length).trim() || undefined;
  Object.assign(node.metrics, readFigures(text.slice(heading.length)));
  return node;
}

function readFigures(text: string): Metrics {
  const estimate = /cost=[\d.]+\.\.([\d.]+)\s*rows=(\d+)/.exec(text);
  const actual = /actual\s*(?:time=[\d.]+\.\.([\d.]+)\s*)?rows=([\d.]+)\s*loops=(\d+)/.exec(text);
  return {
    cost: readNumber(estimate?.[1]),
    estimatedRows: readNumber(estimate?.[2]),
    milliseconds: readNumber(actual?.[1]),
    rows: readNumber(actual?.[2]),
    loops: /never ?executed/.test(text) ? 0 : readNumber(actual?.[3]),
  };
}

function checkWhole({ root, last }: IndentedTree): void {
  const lacks = (key: keyof Metrics): boolean =>
    root.metrics[key] !== undefined && last.metrics[key] === undefined;
  if (lacks('cost') || lacks('loops')) throw cutOff('this line lacks its figures', last.span);
  checkInputs(root, (child) => child.label === undefined);

  const nodes = nodesOf(root);
  // A pruned partition takes its subplans with it.
  if (nodes.some(wasPruned)) return;
  const labels = new Set(nodes.map((node) => node.label));
  for (const node of nodes) {
    const expressions = [...node.details, ...node.extras].map(({ value }) => withoutStrings(value));
    const used =
      withoutGrouping(expressions.join(' ')).match(/(?<=\((?:hashed |rescan )?)SubPlan \w+/g) ?? [];
    const missing = used.find((name) => !labels.has(name));
    if (missing) throw cutOff(`this operator uses ${missing}, which is missing`, node.span);
  }
}

/** The arguments of GROUPING are never run, so their subplans are not printed. */
function withoutGrouping(text: string): string {
  const [first, ...calls] = text.split(/\bGROUPING(?=\()/);
  return [first, ...calls.map((call) => call.slice(bracketed(call)[0].length + 2))].join(' ');
}
