/** What a group's rows did to an aggregate's value. */
import type { AggregateCall } from '../../plan/node.ts';
import { code, say } from '../../plan/phrase.ts';
import { printCall } from '../../plan/printNode.ts';
import { counted } from '../../base/wording.ts';
import { membersOf, outerOf, valueOf } from '../trace/rows.ts';
import type { Row } from '../trace/stage.ts';
import { tally, type Detail, type Explainer } from './detail.ts';
import { search } from './subqueries.ts';
import { rowName } from './wording.ts';

const MOST_MEMBERS = 3;

export function aggregateDetail(explainer: Explainer, row: Row, call: AggregateCall): Detail {
  const { inquiry } = explainer;
  const { filter, span } = call;
  const outer = outerOf(row);
  const members = membersOf(row).filter(
    (member) => !filter || inquiry.test(filter, [member, ...outer]) === 'TRUE',
  );
  const argument = call.args.at(0);
  const skipped = members.filter(
    (member) =>
      argument && !call.fn.keepsNulls && inquiry.evaluate(argument, [member, ...outer]) === null,
  );
  const shown = (skipped.length > 0 ? skipped : members).slice(0, MOST_MEMBERS);
  const children = shown.flatMap((member) => {
    const line = argument && explainer.line(argument, [member, ...outer]);
    return line ? [{ ...line, note: line.sources.length > 0 ? undefined : rowName(member) }] : [];
  });
  const others = members.length - shown.length;
  const rest = argument && others > 0 ? `and ${counted(others, 'other row')}` : undefined;
  const skipping = skipped.length > 0 ? `, skipping ${counted(skipped.length, 'NULL')}` : '';
  const note = `over ${counted(members.length, 'row')}${skipping}`;
  const isExplained =
    valueOf(row, call.column) !== null || (skipped.length > 0 && skipped.length === members.length);
  if (isExplained) return { sources: [], children, rest, note };
  const over = members.length === 0 ? 'no rows' : counted(members.length - skipped.length, 'value');
  const cause = say`${code(printCall(call))} over ${over} is NULL`;
  const [input] = row.stage.inputs;
  const evidence = input.count === 0 ? tally(explainer, search(input)) : { children, rest };
  return {
    children: evidence.children,
    rest: evidence.rest,
    sources: [{ kind: 'aggregate', label: `over ${over}`, cause, span }],
  };
}
