import { columnsIn } from '../../../plan/columns.ts';
import type { Recursive } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { nodesOf } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { originOf } from '../origins.ts';
import {
  canShareOut,
  filteredInput,
  pushAccount,
  pushed,
  pushesAt,
  type Push,
} from './pushdown.ts';

function isHandedOn({ term, iteration }: Recursive, position: number): boolean {
  const { node, column } = originOf(term.columns[position], term.root);
  return (
    node.kind === 'workTable' && node.iteration === iteration && node.columns[position] === column
  );
}

/** An inner CTE over the work table can be used any number of times. */
function readingsOfWorkTable({ term, iteration }: Recursive): number {
  return nodesOf(term.root).filter(
    (node) => node.kind === 'workTable' && node.iteration === iteration,
  ).length;
}

/** A row that fails the test may have descendants that pass it, unless they inherit its values. */
export const pushFilterIntoRecursion: Rule<Push<Recursive>> = {
  id: 'push-filter-into-recursion',
  title: 'Filter into recursive CTE',
  summary: 'Moves a condition into the anchor and the recursive term of a recursive CTE.',
  matches: (node) => pushesAt(node, 'recursive').filter(canShareOut),
  guards: [
    {
      id: 'columns-handed-on',
      requires: 'the recursive term hands the tested columns on unchanged',
      protects: 'rows',
      violation({ below, conjunct }) {
        const changed = below.columns.find(
          (column, i) => columnsIn(conjunct).includes(column) && !isHandedOn(below, i),
        );
        return (
          changed &&
          say`the recursive term changes ${changed}, so a dropped row could have led to one that stays`
        );
      },
    },
    {
      id: 'work-table-read-once',
      requires: 'the recursive term reads the work table only once',
      protects: 'rows',
      violation: ({ below }) =>
        readingsOfWorkTable(below) > 1
          ? say`the recursive term reads the work table twice, so a row that stays could need a dropped one`
          : undefined,
    },
    cannotFail(({ conjunct }) => [conjunct]),
  ],
  rewrite: (push, { ids }) =>
    pushed(push, ids, (filtered) => ({
      ...push.below,
      anchor: filteredInput(push, push.below.anchor, filtered),
      term: filteredInput(push, push.below.term, filtered),
    })),
  account: (push) => pushAccount(push, 'into its anchor and its recursive term'),
};
