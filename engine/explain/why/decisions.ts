/** What one operator did with one row, and why. */
import { counted, numeral } from '../../base/wording.ts';
import { compareRows, ref } from '../../plan/build.ts';
import { isLiteral } from '../../plan/expression.ts';
import { preserves } from '../../plan/joins.ts';
import type { Filter, Join, PlanNode, SetOperation, Sort } from '../../plan/node.ts';
import { code, say, type Phrase } from '../../plan/phrase.ts';
import { isNullAware } from '../../plan/printNode.ts';
import type { Lost } from '../trace/follow.ts';
import { membersOf, outerOf, positionOf, runsUsing, scopeOf, sourcesOf } from '../trace/rows.ts';
import { iterationOf, rowsOf, sizeOf, type Row, type Scope, type Stage } from '../trace/stage.ts';
import { tally, under, type Candidate } from './detail.ts';
import type { Inquiry } from './inquiry.ts';
import type { Decision, Line } from './model.ts';
import { lookupOf, pairsAmong, pairsOf } from './pairs.ts';
import { keyLines } from './sortKeys.ts';
import { search } from './subqueries.ts';
import { TruthTree } from './truthTree.ts';
import {
  conditionText,
  operatorCode,
  operatorName,
  originsOf,
  rowName,
  tablesOf,
} from './wording.ts';

const NULLS_ARE_EQUAL = 'Here NULLs count as equal.';

function conditionOf(node: PlanNode): string | undefined {
  if (node.kind === 'filter') return conditionText(node.condition, node.input);
  return node.kind === 'join' ? `ON ${conditionText(node.on)}` : undefined;
}

export function decision(
  { subject }: Inquiry,
  node: PlanNode,
  effect: Decision['effect'],
  sentence: Phrase,
  lines: readonly Line[] = [],
): Decision {
  return {
    node: node.id,
    code: operatorCode(node),
    operator: operatorName(node, subject.isWritten),
    condition: conditionOf(node),
    effect,
    lines,
    sentence,
    span: node.span,
  };
}

/** A line that sums up many tests, with the deciding ones under it. */
export function searchLine(inquiry: Inquiry, question: string, tests: Iterable<Candidate>): Line {
  const { count, ...rest } = tally(new TruthTree(inquiry), tests);
  return { pieces: [question], ...rest, note: count === 0 ? 'there are no rows' : undefined };
}

export function matchLine(inquiry: Inquiry, join: Stage, node: Join, row: Row): Line {
  const side = join.inputs[join.inputs[0] === row.stage ? 1 : 0];
  const other = tablesOf(side.node);
  const question = other ? `any match in ${other}` : 'any match';
  if (side.count === 0) {
    const line = searchLine(inquiry, question, search(side));
    return { ...line, outcome: 'FALSE', note: 'no row reaches the join' };
  }
  if (!isNullAware(node)) return searchLine(inquiry, question, pairsOf(join, row, node.on));
  const lookup = lookupOf(node);
  const line = searchLine(inquiry, question, pairsAmong(inquiry, join, row, lookup));
  if (line.children.length > 0 || isLiteral(lookup.among, true)) return line;
  const { children, rest } = searchLine(inquiry, question, pairsOf(join, row, lookup.among));
  return { ...line, children, rest, note: `no row has ${conditionText(lookup.among)}` };
}

function antiRule(node: Join): Phrase {
  return isNullAware(node)
    ? say`This anti join keeps a row only when every comparison is FALSE.`
    : say`An anti join keeps a row when no comparison is TRUE. UNKNOWN does not count as a match.`;
}

function keptByJoin(inquiry: Inquiry, row: Row, node: Join): Decision | undefined {
  const sources = sourcesOf(row);
  if (sources.length === 2) {
    if (isLiteral(node.on, true)) return undefined;
    const sentence = say`It pairs ${rowName(sources[0])} with ${rowName(sources[1])}.`;
    return decision(inquiry, node, 'kept', sentence, [
      new TruthTree(inquiry).line(node.on, scopeOf(row)),
    ]);
  }
  const lines = [matchLine(inquiry, row.stage, node, sources[0])];
  if (node.type === 'anti') return decision(inquiry, node, 'kept', antiRule(node), lines);
  const sentence =
    node.type === 'semi'
      ? say`A semi join keeps a row when some comparison is TRUE.`
      : say`Nothing matches ${rowName(sources[0])}, so the join keeps it and pads it with NULLs.`;
  return decision(inquiry, node, 'kept', sentence, lines);
}

function keptBySetOperation(row: Row, { operator }: SetOperation): Phrase {
  if (operator === 'intersect') return say`The second query has such a row too. ${NULLS_ARE_EQUAL}`;
  if (operator === 'except') return say`No row of the second query cancels it. ${NULLS_ARE_EQUAL}`;
  return say`It comes from query ${row.stage.inputs.indexOf(sourcesOf(row)[0].stage) + 1} of the union.`;
}

function groupSentence(row: Row): Phrase {
  const members = membersOf(row);
  if (members.length === 0) {
    return say`With nothing to group by, it gives one row even for no input.`;
  }
  const names = members.slice(0, 3).map(rowName).join('; ');
  return say`It sums up ${counted(members.length, 'row')}: ${names}${members.length > 3 ? '; …' : '.'}`;
}

/** Nothing, for an operator that had no say in the row's being there. */
export function keptBy(inquiry: Inquiry, row: Row): Decision | undefined {
  const { node } = row.stage;
  switch (node.kind) {
    case 'filter': {
      const line = new TruthTree(inquiry).line(node.condition, scopeOf(row));
      return { ...decision(inquiry, node, 'kept', [], [line]), tested: originsOf(row) };
    }
    case 'join':
      return keptByJoin(inquiry, row, node);
    case 'setOperation':
      return decision(inquiry, node, 'kept', keptBySetOperation(row, node));
    case 'aggregate':
      return decision(inquiry, node, 'made', groupSentence(row));
    case 'recursive': {
      const iteration = iterationOf(row);
      const sentence =
        iteration === 0
          ? say`It is a row of the anchor.`
          : say`Iteration ${numeral(iteration)} makes it from ${rowName(sourcesOf(row)[0])}.`;
      return decision(inquiry, node, 'made', sentence);
    }
    default:
      return undefined;
  }
}

/** The row was never asked for. */
export function cutOff(inquiry: Inquiry, stage: Stage): Decision {
  for (let above: Stage | undefined = stage; above; above = above.parent) {
    if (above.node.kind === 'limit') {
      return decision(
        inquiry,
        above.node,
        'dropped',
        say`LIMIT has all the rows it wants before this one is reached.`,
      );
    }
  }
  const sentence =
    inquiry.trace.error || inquiry.subject.answer?.status === 'stopped'
      ? say`The run was stopped before it reached this row.`
      : say`The answer is settled without this row, so it is never asked for.`;
  return decision(inquiry, stage.node, 'dropped', sentence);
}

function droppedByFilter(inquiry: Inquiry, { at, row }: Lost, node: Filter): Decision {
  const tests = runsUsing(row).map(({ outer }) => ({
    condition: node.condition,
    scope: [row, ...outer],
    row: outer.at(0),
    isOuter: true,
  }));
  const line =
    tests.length === 1
      ? new TruthTree(inquiry).line(node.condition, tests[0].scope)
      : searchLine(inquiry, 'for any outer row', tests);
  if (line.outcome === 'TRUE') return cutOff(inquiry, at);
  const name = inquiry.subject.isWritten ? operatorName(node, true) : 'A filter';
  const sentence = say`${name} keeps a row only when its condition is TRUE.`;
  return { ...decision(inquiry, node, 'dropped', sentence, [line]), tested: originsOf(row) };
}

function droppedByJoin(inquiry: Inquiry, { at, row, partner }: Lost, node: Join): Decision {
  const line = partner
    ? new TruthTree(inquiry).line(node.on, [partner, row, ...outerOf(partner)])
    : matchLine(inquiry, at, node, row);
  const isWhole = runsUsing(row).every((run) => run.isWhole);
  if (node.type === 'anti') {
    const isKept = line.outcome === 'FALSE' || (line.outcome === 'UNKNOWN' && !isNullAware(node));
    return isKept
      ? cutOff(inquiry, at)
      : decision(inquiry, node, 'dropped', antiRule(node), [line]);
  }
  const side = at.inputs[0] === row.stage ? 'left' : 'right';
  const isPreserved = !partner && preserves(node, side);
  if (!isWhole && (line.outcome === 'TRUE' || isPreserved)) return cutOff(inquiry, at);
  const sentence = partner
    ? say`The join does not pair ${rowName(row)} with ${rowName(partner)}: its condition must be TRUE.`
    : say`A row gets through this join only when the condition is TRUE for some row of the other side.`;
  return decision(inquiry, node, 'dropped', sentence, [line]);
}

function emitsEqualRow(inquiry: Inquiry, node: SetOperation, row: Row): boolean {
  const [own, emitted] = [node.inputs[0], node].map(({ columns }) =>
    columns.map((each) => ref(each)),
  );
  const isEqual = compareRows('IS NOT DISTINCT FROM', own, emitted);
  return [...rowsOf(runsUsing(row))].some(
    (other) => inquiry.evaluate(isEqual, [row, other]) === true,
  );
}

function leftOutSentence(inquiry: Inquiry, { at: { node }, row }: Lost): Phrase | undefined {
  const repeats = say`It repeats an earlier row, which is kept in its place. ${NULLS_ARE_EQUAL}`;
  if (node.kind === 'distinct') {
    const keys = code(node.keys.map(({ name }) => name).join(', '));
    return say`An earlier row has the same ${keys}, and is kept in its place. ${NULLS_ARE_EQUAL}`;
  }
  if (node.kind === 'recursive') return repeats;
  if (node.kind === 'limit') {
    return say`It comes in place ${numeral(positionOf(row) + 1)}, outside the rows that LIMIT and OFFSET ask for.`;
  }
  if (node.kind !== 'setOperation') return undefined;
  if (node.operator === 'union' || (!node.all && emitsEqualRow(inquiry, node, row))) return repeats;
  return node.operator === 'except'
    ? say`The second query has an equal row, which cancels it. ${NULLS_ARE_EQUAL}`
    : say`The second query has no ${node.all ? 'unused ' : ''}row equal to it. ${NULLS_ARE_EQUAL}`;
}

/** The row was sorted, but a LIMIT had enough before its turn. */
function sortedTooLate(inquiry: Inquiry, { at, row }: Lost, { keys }: Sort): Decision {
  const cut = cutOff(inquiry, at);
  const run = runsUsing(row).at(0);
  if (cut.code !== 'limit' || !run || sizeOf(run) === 0) return cut;
  const last = at.row(run.start + sizeOf(run) - 1);
  const keysOf = (label: string, scope: Scope): Line => ({
    pieces: [label],
    ...under(...keyLines(new TruthTree(inquiry), keys, scope)),
  });
  return {
    ...cut,
    lines: [
      keysOf('this row sorts by', [row, ...run.outer]),
      keysOf(`${rowName(last)} sorts by`, scopeOf(last)),
    ],
    sentence: say`LIMIT reads no further than ${rowName(last)}, and ORDER BY puts this row after it.`,
  };
}

export function droppedBy(inquiry: Inquiry, lost: Lost): Decision {
  const { node } = lost.at;
  if (node.kind === 'filter') return droppedByFilter(inquiry, lost, node);
  if (node.kind === 'join') return droppedByJoin(inquiry, lost, node);
  if (node.kind === 'sort') return sortedTooLate(inquiry, lost, node);
  const sentence = leftOutSentence(inquiry, lost);
  return sentence ? decision(inquiry, node, 'dropped', sentence) : cutOff(inquiry, lost.at);
}
