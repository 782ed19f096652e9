/** MySQL's EXPLAIN FORMAT=TREE and EXPLAIN ANALYZE. */
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { checkInputs, doubtsAboutEnd } from '../completeness.ts';
import { cutOff } from '../errors.ts';
import { nodesOf, numberedStages, type ImportedNode, type ImportedPlan } from '../model.ts';
import { isUnclosed, withoutStrings } from '../text/brackets.ts';
import { withoutCellFrame } from '../text/cell.ts';
import { checkNotElided, IndentedTree, indentOf } from '../text/indentation.ts';
import { withText } from '../text/markup.ts';
import { readMysqlOperator, withStandardQuotes } from './operator.ts';

const ARROW = /^\s*-> /;
/** PostgreSQL has arrows too, but none of these spellings. */
const OWN_SPELLING = new RegExp(
  '^\\s*-> (?:' +
    [
      '(?:Filter|Sort|Limit|Limit/Offset|Aggregate): ',
      '(?:Table|[\\w -]*[Ii]ndex(?: range| skip)?) (?:scan|lookup|search) (?:on|for) ',
      'Nested loop |\\w+ hash join|Hash (?:anti|semi)join',
      'Rows fetched|Zero (?:input )?rows|Count rows|Constant row|Materialize [a-z]',
    ].join('|') +
    ')',
);
const PROMPT = /^\s*(?:mysql|MySQL).*?> /;
const STATEMENT_END = /(?:;|\\[Gg])$/;

export function readMysql(pasted: readonly Line[]): ImportedPlan | undefined {
  const lines = withoutCellFrame(withoutStatements(pasted));
  if (!lines.some(({ text }) => OWN_SPELLING.test(text))) return undefined;
  const roots = blocksOf(lines).map(readTree);
  const warnings = [
    ...roots.flatMap(missingSubqueries),
    ...doubtsAboutEnd(nodesOf(roots.at(-1)!).at(-1)!),
  ];
  return { engine: 'mysql', stages: numberedStages(roots), summary: [], warnings };
}

/** The client's prompt for the later lines of a statement is an arrow as well. */
function withoutStatements(lines: readonly Line[]): Line[] {
  let isInStatement = false;
  return lines.filter(({ text }) => {
    const isTyped = PROMPT.test(text) || (isInStatement && ARROW.test(text));
    isInStatement = isTyped && !STATEMENT_END.test(text);
    return !isTyped;
  });
}

/** Runs of operators, with the lines that a narrow window broke made whole again. */
function blocksOf(lines: readonly Line[]): Line[][] {
  const blocks: Line[][] = [];
  let hasEnded = true;
  for (const line of lines) {
    const block = blocks.at(-1) ?? [];
    const last = block.at(-1);
    if (ARROW.test(line.text)) {
      if (!last || (hasEnded && indentOf(line) <= indentOf(block[0]))) blocks.push([line]);
      else block.push(line);
      hasEnded = false;
    } else if (last && !hasEnded && !isBlank(line) && !isWhole(last)) {
      block[block.length - 1] = withText(last, `${last.text} ${line.text.trim()}`);
    } else {
      if (!hasEnded) checkNotElided(line);
      hasEnded = true;
    }
  }
  return blocks;
}

function isWhole({ text }: Line): boolean {
  return !isUnclosed(withStandardQuotes(text).replace(/`[^`]*`/g, ''));
}

function readTree([first, ...rest]: readonly Line[]): ImportedNode {
  const tree = new IndentedTree(readLine(first), indentOf(first));
  for (const line of rest) {
    const node = readLine(line);
    if (indentOf(line) > indentOf(first)) tree.add(node, indentOf(line));
    // A subquery of the SELECT list is printed beside the root.
    else if (node.name === 'Select') tree.add(node, indentOf(first) + 1);
    else throw cutOff('the operator above this one is missing', node.span);
  }
  checkInputs(tree.root, (child) => child.label === undefined);
  // A table that MySQL makes for itself is named in angle brackets, over the plan that fills it.
  const unfilled = nodesOf(tree.root).find(
    ({ name, subject = '', children }) =>
      /(?:scan|lookup)$/.test(name) && children.length === 0 && !/\bon [^<]/.test(subject),
  );
  if (unfilled) throw cutOff('nothing gives this operator its rows', unfilled.span);
  return tree.root;
}

function readLine(line: Line): ImportedNode {
  checkNotElided(line);
  if (!isWhole(line)) throw cutOff('a bracket or quote on this line is not closed', spanOf(line));
  const node = readMysqlOperator(line.text.replace(ARROW, ''), spanOf(line));
  if (node.name === 'Select') node.label = 'subquery';
  return node;
}

/** MySQL itself leaves some subqueries out, so this is no proof of a cut. */
function missingSubqueries(root: ImportedNode): string[] {
  const nodes = nodesOf(root);
  const shown = new Set(nodes.filter(({ name }) => name === 'Select').map((node) => node.subject));
  const text = nodes.flatMap(({ details }) => details.map(({ value }) => withoutStrings(value)));
  const used = new Set(text.join(' ').match(/(?<=\(select )#\d+/g));
  const missing = [...used].filter((number) => !shown.has(number));
  return missing.map((number) => `The plan uses select ${number}, but does not show it.`);
}
