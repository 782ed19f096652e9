import { SqlError } from '../engine/base/error.ts';
import { counted, plainText } from '../engine/base/wording.ts';
import type { NodeView, PlanView } from '../engine/explain/view.ts';
import { importPlan } from '../engine/import/plans/index.ts';
import type { ImportedPlan } from '../engine/import/plans/model.ts';
import {
  comparePlans,
  finalPlan,
  overviewOf,
  stepDifference,
} from '../engine/import/plans/report.ts';
import { excerpt } from './excerpt.ts';
import { InputError } from './exit.ts';
import { section } from './printAnalysis.ts';
import { readInput } from './readInput.ts';
import { indent, print, printError } from './terminal.ts';

const CHANGE_MARKS = { added: '+', removed: '-', changed: '~' } as const;

async function readPlan(file: string): Promise<ImportedPlan> {
  const { name, text } = await readInput(file);
  try {
    const plan = importPlan(text);
    for (const warning of plan.warnings) printError(`${name}: ${warning}`);
    return plan;
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    const place = error.span ? `\n${excerpt(text, error.span)}` : '';
    throw new InputError(`${name}: ${error.message}${place}`);
  }
}

function nodesIn(node: NodeView): NodeView[] {
  return [node, ...node.children.flatMap(nodesIn)];
}

/** The text has one line for each node, in reading order. */
function markedLines({ root, text }: PlanView): string[] {
  const marks = nodesIn(root).map(({ change }) => (change ? CHANGE_MARKS[change] : ' '));
  return text.split('\n').map((line, index) => `${marks[index]} ${line}`);
}

function describePlan(plan: ImportedPlan): string[] {
  const { engine, operators, steps, summary } = overviewOf(plan);
  const final = finalPlan(plan);
  const stepLines = steps.flatMap(({ title }, index) => [
    `${index + 1}. ${title}`,
    indent(plainText(stepDifference(plan, index)!.description), 3),
  ]);
  const remarks = nodesIn(final.plan.root).flatMap(({ title, nullHandling }) =>
    nullHandling ? `${title}: ${nullHandling.label}. ${nullHandling.remark}` : [],
  );
  return [
    [`${engine}, ${counted(operators, 'operator')}`, ...summary].join('\n'),
    ...section('Steps', stepLines),
    ...section(final.title, [final.plan.text]),
    ...section('Sensitive to NULL', [...new Set(remarks)]),
  ];
}

function describeComparison(first: ImportedPlan, second: ImportedPlan): string[] {
  const { titles, view, description } = comparePlans(first, second);
  return [
    ...section(titles.before, markedLines(view.before)),
    ...section(titles.after, markedLines(view.after)),
    plainText(description),
  ];
}

export async function printPlan(file: string, otherFile: string | undefined): Promise<void> {
  const plan = await readPlan(file);
  const other = otherFile === undefined ? undefined : await readPlan(otherFile);
  print((other ? describeComparison(plan, other) : describePlan(plan)).join('\n\n'));
}
