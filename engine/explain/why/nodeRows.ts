/** The rows that went into a node, those that it dropped, and those that came out. */
import { columnsIn, emits, outputsOf } from '../../plan/columns.ts';
import { isLiteral, type Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { titleOf } from '../../plan/printNode.ts';
import { numeral } from '../../base/wording.ts';
import { rolesOf } from '../operators.ts';
import { isConsulted } from '../trace/follow.ts';
import { valueOf } from '../trace/rows.ts';
import { rowsOf, type Stage } from '../trace/stage.ts';
import { eachOffered } from './drops.ts';
import { truthName, type Inquiry } from './inquiry.ts';
import type { NodeRows, RowList } from './model.ts';
import { occurrencesOf } from './occurrences.ts';
import { RowListBuilder } from './rowLists.ts';

function inputTitle(node: PlanNode, input: number, count: number): string {
  const role = rolesOf(node)[input];
  if (role === 'build') return 'Build set';
  if (role) return role === 'probe' ? 'Probe rows' : `From the ${role}`;
  if (node.kind === 'join') return input === 0 ? 'Left input' : 'Right input';
  return count === 1 ? 'Input' : `Input ${input + 1}`;
}

/** The columns of a semi join's build side that are compared. */
function buildKeys(node: PlanNode, input: number): Column[] {
  if (!isConsulted(node, input) || (node.kind !== 'join' && node.kind !== 'markJoin')) return [];
  const isCompared = node.kind === 'markJoin' && !isLiteral(node.comparison, true);
  return columnsIn(isCompared ? node.comparison : node.on).filter((column) =>
    emits(node.right, column),
  );
}

function inputList(inquiry: Inquiry, stages: readonly Stage[], input: number): RowList {
  const [{ node, inputs }] = stages;
  const builder = new RowListBuilder(inputs[input], outputsOf(inputs[input].node), inquiry.subject);
  const keys = buildKeys(node, input);
  let holdsNull = false;
  const isComplete = eachOffered(inquiry, stages, input, (offered) => {
    const isNull = keys.some((key) => valueOf(offered.row, key) === null);
    holdsNull ||= isNull;
    builder.add(offered, isNull ? 'NULL' : undefined);
  });
  const nulls = keys.length > 0 ? `holds ${holdsNull ? 'a' : 'no'} NULL` : undefined;
  const note = isComplete ? nulls : 'and more that were not counted';
  const list = builder.list(inputTitle(node, input, inputs.length), note);
  return { ...list, holdsNull: isComplete && holdsNull };
}

function outputList({ subject }: Inquiry, stages: readonly Stage[]): RowList {
  const [{ node }] = stages;
  const builder = new RowListBuilder(stages[0], outputsOf(node), subject);
  for (const row of rowsOf(stages.flatMap(({ runs }) => runs))) {
    const { sources } = row.stage;
    const kind =
      node.kind === 'markJoin'
        ? truthName(valueOf(row, node.mark))
        : sources.map((source) => source[row.index] < 0).join();
    builder.add({ row }, kind);
  }
  return builder.list(node.kind === 'markJoin' ? 'Each probe row’s mark' : 'Output');
}

function noteOn(
  { trace }: Inquiry,
  stages: readonly Stage[],
  isComplete: boolean,
): string | undefined {
  const runs = stages.flatMap((stage) => stage.runs);
  if (trace.error) return `These are the rows until the run ended. ${trace.error.message}`;
  if (runs.length === 0) return 'This node never ran.';
  if (!isComplete) {
    return `It runs for each outer row. These are its rows for the first ${numeral(stages.length)}.`;
  }
  if (runs.length > 1) {
    return `It ran ${numeral(runs.length)} times. These are the rows of all its runs.`;
  }
  if (!runs[0].isWhole) return 'It was stopped early, once no more rows were wanted.';
  return trace.hasMovedConditions
    ? 'A cross join here has too many pairs to list, so it tests the conditions above it at once.'
    : undefined;
}

export function nodeRowsOf(inquiry: Inquiry, node: PlanNode): NodeRows {
  const { found, isComplete } = occurrencesOf(inquiry, ({ id }) => id === node.id);
  const stages = found.map(({ stage }) => stage);
  const title = titleOf(node);
  const note = noteOn(inquiry, stages, isComplete);
  if (stages.length === 0) return { title, lists: [], note };
  // A mark join's output is its probe rows again.
  const inputs = stages[0].inputs.map((_, input) => input).slice(node.kind === 'markJoin' ? 1 : 0);
  return {
    title,
    note,
    lists: [
      ...inputs.map((input) => inputList(inquiry, stages, input)),
      outputList(inquiry, stages),
    ],
  };
}
