/**
 * Gives each node a hidden column that numbers its rows. The executor carries it through hash
 * tables and sorts, and pads it, like any other, so a node's rows tell where they came from.
 */
import { UNPLANNED } from '../../execute/buildSide.ts';
import { applied, passThrough, ref } from '../../plan/build.ts';
import { outputsOf } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { AggregateCall, PlanNode } from '../../plan/node.ts';
import { mapInputs } from '../../plan/traverse.ts';
import { INTEGER } from '../../types/index.ts';
import type { Stage } from './stage.ts';

export interface Tags {
  readonly own: Column;
  /** Of an aggregate: the call that collects each group's members. */
  readonly members?: Column;
}

const hiddenColumn = (): Column => ({ id: UNPLANNED, name: 'row', type: INTEGER });

function latestRow(stage: Stage): Expr {
  const run = (): number => stage.count - 1;
  return applied(
    { name: 'row', params: [], returns: INTEGER, nulls: 'never', canFail: false, run },
    [],
  );
}

function collecting(stage: Stage, column: Column, inputTag: Column): AggregateCall {
  return {
    column,
    args: [ref(inputTag)],
    distinct: false,
    orderBy: [],
    fn: {
      name: 'members',
      params: [INTEGER],
      returns: INTEGER,
      fewestValues: 0,
      canFail: false,
      dependsOnOrder: false,
      ignoresDuplicates: false,
      start() {
        const members: number[] = [];
        return {
          add: (member) => void members.push(Number(member)),
          result() {
            stage.groups[stage.count] = members;
            return members.length;
          },
        };
      },
    },
  };
}

export function tagged(stage: Stage, tags: Map<Stage, Tags>): PlanNode {
  const inputs = stage.inputs.map((input) => tagged(input, tags));
  const inputTags = stage.inputs.flatMap((input) => tags.get(input)?.own ?? []);
  let position = 0;
  let node = mapInputs(stage.node, () => inputs[position++]);
  let members: Column | undefined;
  if (node.kind === 'project') {
    node = { ...node, outputs: [...node.outputs, ...inputTags.map(passThrough)] };
  } else if (node.kind === 'aggregate') {
    members = hiddenColumn();
    node = { ...node, calls: [...node.calls, collecting(stage, members, inputTags[0])] };
  }
  const own = hiddenColumn();
  tags.set(stage, { own, members });
  const outputs = [
    ...outputsOf(stage.node).map(passThrough),
    { column: own, expr: latestRow(stage) },
  ];
  return { kind: 'project', id: UNPLANNED, input: node, outputs };
}
