import { call as operation, coerce, passThrough, ref } from '../../../plan/build.ts';
import { outputsOf } from '../../../plan/columns.ts';
import type { AggregateCall } from '../../../plan/node.ts';
import { say, type Phrase } from '../../../plan/phrase.ts';
import { BIGINT } from '../../../types/index.ts';
import type { Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { withConstant, type WithConstant } from '../scalar/numbers.ts';
import { callsAt, callText, rowCountFor, withCalls, type CallSite } from './aggregateCalls.ts';

type Match = CallSite & WithConstant;

function shiftIn({ fn, args: [arg], distinct }: AggregateCall): WithConstant | undefined {
  if (fn.name !== 'sum' || fn.isVariant || distinct || arg.kind !== 'call') return undefined;
  return ['+', '-'].includes(arg.fn.name) ? withConstant(arg) : undefined;
}

function factoredText({ call, operand, operator, constant }: Match): Phrase {
  const sum = callText({ ...call, args: [operand] });
  return say`${sum} ${operator} ${constant} * ${callText(rowCountFor(call))}`;
}

/**
 * `SUM(x + 1)` adds 1 for each value, and `COUNT(*)` counts the rows with a NULL `x` too. Over no
 * rows both forms are NULL. The sum's type is wide enough for the constant times any count.
 */
export const constantOutOfSum: Rule<Match> = {
  id: 'constant-out-of-sum',
  title: 'Constant out of SUM',
  summary: 'Turns SUM(x + k) into SUM(x) + k * COUNT(*), which adds once and not for every row.',
  repeats: true,
  matches: (node) =>
    callsAt(node).flatMap((site) => {
      const shift = shiftIn(site.call);
      return shift ? [{ ...site, ...shift }] : [];
    }),
  guards: [
    {
      id: 'never-null',
      requires: 'the summed value is never NULL',
      protects: 'rows',
      violation: ({ node, operand }, context) => firstNullable(node, [operand], context),
    },
    {
      id: 'exact-type',
      requires: 'the numbers are exact, so that the order of additions does not matter',
      protects: 'rows',
      violation: ({ operand }) =>
        operand.type.floatDigits
          ? say`${operand} is a floating-point number, which each addition rounds`
          : undefined,
    },
  ],
  rewrite(match, { ids }) {
    const { node, call, operand, operator, constant } = match;
    const { type } = call.column;
    const sum = { ...call, column: ids.column('partial_sum', type), args: [operand] };
    const count = { ...rowCountFor(call), column: ids.column('row_count', BIGINT) };
    const added = operation('*', [coerce(constant, type), coerce(ref(count.column), type)]);
    const total = operation(operator, [ref(sum.column), added], call.span);
    const outputs = outputsOf(node).map((column) =>
      column === call.column ? { column, expr: total } : passThrough(column),
    );
    const input = withCalls(match, sum, count);
    return { kind: 'project', id: ids.node(), span: call.span, input, outputs };
  },
  account: (match) => ({
    explanation: say`${callText(match.call)} becomes ${factoredText(match)}, since ${match.operand} has a value in every row.`,
    withheld: say`${callText(match.call)} did not become ${factoredText(match)}`,
    span: match.call.span,
    focus: match.call.column,
  }),
};
