/** The stages of an imported plan as optimizer steps. */
import { counted } from '../../base/wording.ts';
import type { StepReport } from '../../database/report.ts';
import { code, listed, say, type Phrase } from '../../plan/phrase.ts';
import { isSameTree, type Matching } from './match.ts';
import { nodesOf, printProperty, titleOf, type ImportedNode, type Stage } from './model.ts';

const MOST_NAMED = 3;
const LONGEST_QUOTE = 90;

export interface Step {
  readonly before: Stage;
  readonly after: Stage;
}

/** One for each stage that differs from the stage before it. */
export function stepsOf(stages: readonly Stage[]): Step[] {
  const steps = stages.slice(1).map((after, index) => ({ before: stages[index], after }));
  return steps.filter(({ before, after }) => !isSameTree(before.root, after.root));
}

export function reportStep({ after }: Step): StepReport {
  const rule = after.name.replace(/^\w+ after /, '');
  return { rule, title: rule, explanation: [], housekeeping: false, guards: [] };
}

/** Says what differs, in a few sentences. */
export function describeDifference(
  before: ImportedNode,
  after: ImportedNode,
  { partners, changed }: Matching,
): Phrase {
  const unpaired = (root: ImportedNode): ImportedNode[] =>
    nodesOf(root).filter((node) => !partners.has(node));
  const edited = nodesOf(before).filter((node) => changed.has(node));
  const sentences = [
    ...describeEdits(edited, partners),
    ...describeList('Removed', unpaired(before)),
    ...describeList('New', unpaired(after)),
  ];
  if (sentences.length > 0) return sentences.flatMap((each, i) => (i > 0 ? [' ', ...each] : each));
  return ['Both plans have the same operators, with the same conditions.'];
}

function describeEdits(nodes: readonly ImportedNode[], partners: Matching['partners']): Phrase[] {
  if (nodes.length > MOST_NAMED) return describeList('Changed', nodes);
  return nodes.map((node) => {
    const partner = partners.get(node)!;
    const [was, is] = [node, partner].map((each) => each.details.map(printProperty).join('; '));
    const title = code(titleOf(node));
    if (titleOf(node) !== titleOf(partner)) return say`${title} became ${code(titleOf(partner))}.`;
    if (was === is) return say`${title} moved, or its inputs changed places.`;
    if (Math.max(was.length, is.length) > LONGEST_QUOTE) return say`${title} changed.`;
    if (was === '') return say`${title} gained ${code(is)}.`;
    if (is === '') return say`${title} lost ${code(was)}.`;
    return say`In ${title}, ${code(was)} became ${code(is)}.`;
  });
}

function describeList(heading: string, nodes: readonly ImportedNode[]): Phrase[] {
  if (nodes.length === 0) return [];
  if (nodes.length > MOST_NAMED) return [say`${heading}: ${counted(nodes.length, 'operator')}.`];
  return [say`${heading}: ${listed(nodes.map((node) => code(titleOf(node))))}.`];
}
