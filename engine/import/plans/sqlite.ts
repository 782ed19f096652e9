/** SQLite's EXPLAIN QUERY PLAN: the shell's tree, or the rows that a program gets. */
import { spanOf, type Line } from '../paste/lines.ts';
import { cutOff } from './errors.ts';
import { newNode, nodesOf, numberedStages, type ImportedNode, type ImportedPlan } from './model.ts';
import { isUnclosed } from './text/brackets.ts';
import { checkNotElided, IndentedTree } from './text/indentation.ts';

const BRANCH = /^([\s|]*?)([|`])--(?=[A-Z]\w|\d+-ROW)/;
/** The columns are id, parent, an unused number and the step. */
const ROW = /^[\s|│([]*(\d+)[\s|│,]+(\d+)[\s|│,]+\d+[\s|│,]+['"]?([A-Z][A-Z-]+\b.*)$/;
const TABLE_STEP = /^(SCAN|SEARCH|CO-ROUTINE|MATERIALIZE|BLOOM FILTER ON) (?!CONSTANT ROW)(.*)$/;
/** Steps that only introduce the steps under them. */
const HAS_STEPS =
  /^(?:CO-ROUTINE|MATERIALIZE|SETUP|RECURSIVE STEP|COMPOUND QUERY|MULTI-INDEX OR|LEFT-MOST|MERGE|(?:CORRELATED )?(?:LIST|SCALAR) SUBQUERY)/;

export function readSqlite(lines: readonly Line[]): ImportedPlan | undefined {
  const trees = readTrees(lines);
  const roots = trees.length > 0 ? trees : readRows(lines);
  if (roots.length === 0) return undefined;
  const empty = roots
    .flatMap(nodesOf)
    .find((node) => HAS_STEPS.test(node.name) && !node.children[0]);
  if (empty) throw cutOff(`${empty.name} has no steps under it`, empty.span);
  const isHeadless = trees.length > 0 && !lines.some(({ text }) => text.endsWith('QUERY PLAN'));
  const warnings = isHeadless
    ? ['The QUERY PLAN heading is missing, so the first steps may be too.']
    : [];
  return { engine: 'sqlite', stages: numberedStages(roots), summary: [], warnings };
}

function readTrees(lines: readonly Line[]): ImportedNode[] {
  const roots: ImportedNode[] = [];
  let tree: IndentedTree | undefined;
  /** The steps drawn with `|--`, which promise a sibling, by their depth. */
  const promises = new Map<number, Line>();
  let margin = 0;
  for (const line of lines) {
    const branch = BRANCH.exec(line.text);
    if (!branch) {
      if (tree) checkNotElided(line);
      if (line.text !== '' && promises.size === 0) tree = undefined;
      continue;
    }
    if (!tree) {
      if (branch[1].includes('|')) throw cutOff('the step above this one is missing', spanOf(line));
      tree = new IndentedTree(newNode('QUERY PLAN', spanOf(line)), -1);
      roots.push(tree.root);
      margin = branch[1].length;
    }
    const depth = branch[1].length - margin;
    const text = line.text.slice(branch[0].length);
    if (isUnclosed(text)) throw cutOff('this line is not whole', spanOf(line));
    tree.add(readStep(text, line), depth);
    if (branch[2] === '|') promises.set(depth, line);
    else promises.delete(depth);
  }
  const [unkept] = promises.values();
  if (unkept) throw cutOff('the step after this one is missing', spanOf(unkept));
  return roots;
}

function readRows(lines: readonly Line[]): ImportedNode[] {
  const rows = lines.filter((line) => ROW.test(line.text));
  if (!rows.some((line) => /\b(?:SCAN|SEARCH) /.test(line.text))) return [];
  const root = newNode('QUERY PLAN', spanOf(rows[0]));
  const byId = new Map([['0', root]]);
  for (const line of rows) {
    const [, id, parentId, detail] = ROW.exec(line.text)!;
    const parent = byId.get(parentId);
    if (!parent) throw cutOff(`step ${parentId}, above this one, is missing`, spanOf(line));
    const node = readStep(detail.replace(/(?:[|│]|['"][)\],]*)$/, '').trimEnd(), line);
    parent.children.push(node);
    byId.set(id, node);
  }
  return [root];
}

function readStep(text: string, line: Line): ImportedNode {
  const match = TABLE_STEP.exec(text);
  if (!match) return newNode(text, spanOf(line));
  const node = newNode(match[1], spanOf(line));
  const [subject, ...details] = match[2].split(/ (?=USING |LEFT-JOIN$|VIRTUAL TABLE )/);
  node.subject = subject;
  node.details.push(...details.map((value) => ({ key: '', value })));
  return node;
}
