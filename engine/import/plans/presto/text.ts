/** Presto's text, whose operators start with a dash, and Trino's, which draws branches. */
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { checkInputs } from '../completeness.ts';
import { cutOff } from '../errors.ts';
import { numberedStages, type ImportedNode, type ImportedPlan, type Property } from '../model.ts';
import { isUnclosed } from '../text/brackets.ts';
import { checkNotElided, IndentedTree, indentOf } from '../text/indentation.ts';
import { readProperty } from '../text/values.ts';
import { joinFragments, type Fragment } from './fragments.ts';
import { addLine, readHeading } from './operator.ts';

const FRAGMENT = /^\s*Fragment (\d+) \[/;
const DASHED = /^\s*- (?=[A-Z]\w*(?: ?\[|\(\w+\)| => \[))/;
const BRANCH = /^[\s│]*[├└]─ /;
const TRINO_ROOT = /^\s*[A-Z]\w*(?: Unnest)?(?:\[|\(\w+\)|$)/;
const SUMMARY = /^\s*(?:Trino version|Queued): /;

interface Section {
  readonly id: string | undefined;
  readonly heading: Line;
  /** The fragment's own lines, such as its partitioning. */
  readonly properties: Property[];
  readonly lines: Line[];
}

export function readPrestoText(pasted: readonly Line[]): ImportedPlan | undefined {
  const lines = pasted.filter((line) => !isBlank(line));
  const isDashed = lines.some((line) => DASHED.test(line.text) && line.text.includes(' => ['));
  const isTrino = lines.some(({ text }) => FRAGMENT.test(text) || /^[\s│]*Layout: \[/.test(text));
  if (!isDashed && !isTrino) return undefined;

  const plans: Fragment[][] = [];
  for (const section of sectionsOf(lines, isDashed)) {
    const fragment = { id: section.id ?? '', root: readTree(section, isDashed) };
    const current = plans.at(-1);
    const belongs = fragment.id !== '' && current?.every(({ id }) => id && id !== fragment.id);
    if (current && belongs) current.push(fragment);
    else plans.push([fragment]);
  }
  if (plans.length === 0) return undefined;
  const summary = lines
    .filter((line) => SUMMARY.test(line.text))
    .flatMap((line) => line.text.trim().split(', ').map(readProperty));
  const stages = numberedStages(plans.map(joinFragments));
  return { engine: isDashed ? 'presto' : 'trino', stages, summary, warnings: [] };
}

function sectionsOf(lines: readonly Line[], isDashed: boolean): Section[] {
  const sections: Section[] = [];
  let section: Section | undefined;
  for (const [index, line] of lines.entries()) {
    const id = FRAGMENT.exec(line.text)?.[1];
    const isRoot = isDashed ? DASHED.test(line.text) : isTrinoRoot(line, lines.at(index + 1));
    if (section) checkNotElided(line);
    if (id !== undefined) {
      section = { id, heading: line, properties: [], lines: [] };
      sections.push(section);
    } else if (section?.lines.length === 0) {
      if (isRoot) section.lines.push(line);
      else section.properties.push(readProperty(line.text.trim()));
    } else if (section && isUnder(line, section.lines[0])) {
      section.lines.push(line);
    } else if (isRoot || BRANCH.test(line.text)) {
      // A plan without fragments always starts at its Output.
      if (!/^\s*(?:- )?Output\[/.test(line.text)) {
        throw cutOff('the operator above this one is missing', spanOf(line));
      }
      section = { id: undefined, heading: line, properties: [], lines: [line] };
      sections.push(section);
    } else {
      section = undefined;
    }
  }
  return sections;
}

function isTrinoRoot(line: Line, next: Line | undefined): boolean {
  return TRINO_ROOT.test(line.text) && /^[\s│]*Layout: |^\s*[│├└]/.test(next?.text ?? '');
}

function isUnder(line: Line, root: Line): boolean {
  return indentOf(line) > indentOf(root) || /^\s*[│├└]/.test(line.text);
}

function readTree(section: Section, isDashed: boolean): ImportedNode {
  const [first, ...rest] = section.lines;
  if (!first) throw cutOff('this fragment has no operators', spanOf(section.heading));
  const marker = isDashed ? DASHED : BRANCH;
  const depthOf = (line: Line): number => marker.exec(line.text)?.[0].length ?? indentOf(line);
  const tree = new IndentedTree(readOperator(first, marker), depthOf(first));
  /** The branches drawn with `├─`, which promise a sibling, by their depth. */
  const promises = new Map<number, Line>();
  for (const line of rest) {
    if (!marker.test(line.text)) {
      addLine(tree.last, line.text.replace(/^[\s│]+/, ''));
      continue;
    }
    tree.add(readOperator(line, marker), depthOf(line));
    if (/^[\s│]*├/.test(line.text)) promises.set(depthOf(line), line);
    else promises.delete(depthOf(line));
  }
  const last = section.lines.at(-1)!;
  if (isUnclosed(last.text)) throw cutOff('this line is not whole', spanOf(last));
  for (const line of promises.values()) {
    throw cutOff('the branch after this one is missing', spanOf(line));
  }
  checkInputs(tree.root);
  for (const { key, value } of section.properties) {
    tree.root.extras.push({ key: `Fragment ${key}`.trim(), value });
  }
  return tree.root;
}

function readOperator(line: Line, marker: RegExp): ImportedNode {
  const heading = line.text.replace(marker, '').trim();
  const isWhole = marker === DASHED ? / => \[.*\]$/.test(heading) : /[\w\])]$/.test(heading);
  if (!isWhole) throw cutOff('this line is not whole', spanOf(line));
  return readHeading(heading, spanOf(line));
}
