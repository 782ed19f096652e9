/** What a plan does with one row of a stored table. */
import { groupBy } from '../../base/groups.ts';
import { and, compareRows, conjunctsOf, ref } from '../../plan/build.ts';
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { code, say, type Phrase } from '../../plan/phrase.ts';
import { counted } from '../../base/wording.ts';
import { rowsAt } from '../trace/counterparts.ts';
import { follow, type Lost } from '../trace/follow.ts';
import { outerOf } from '../trace/rows.ts';
import { stagesOf, type Row, type Stage } from '../trace/stage.ts';
import { cutOff, decision, matchLine, searchLine } from './decisions.ts';
import type { Candidate } from './detail.ts';
import type { Inquiry } from './inquiry.ts';
import type { Decision, Line, Story, TableRow } from './model.ts';
import {
  isCorrelated,
  occurrencesOf,
  scopesAt,
  type Host,
  type Occurrence,
} from './occurrences.ts';
import { pairsOf } from './pairs.ts';
import { absentStory, decisionsFor, obstacleOf, storyOf } from './stories.ts';
import { TruthTree } from './truthTree.ts';
import { rowName, rowText, subqueryText } from './wording.ts';

/** Of a table that the query reads many times. */
const MOST_SCANS = 3;
const MOST_OUTER_ROWS = 1_000_000;

function unread(inquiry: Inquiry, scan: Stage): Decision {
  let idle = scan;
  while (idle.runs.length === 0 && idle.parent) idle = idle.parent;
  const isJoin = idle.node.kind === 'join' || idle.node.kind === 'markJoin';
  if (!isJoin) return cutOff(inquiry, scan);
  const sentence = say`The other side of the join has no rows, so this side is never read.`;
  return decision(inquiry, idle.node, 'dropped', sentence);
}

function consultedBy(inquiry: Inquiry, at: Stage, row: Row): Decision {
  const { node } = at;
  const sentence = say`It is on the build side, and only decides about the probe rows.`;
  if (node.kind === 'join') {
    return decision(inquiry, node, 'kept', sentence, [matchLine(inquiry, at, node, row)]);
  }
  if (node.kind !== 'markJoin') {
    return decision(
      inquiry,
      node,
      'kept',
      say`It is in the second query, and only decides about rows of the first.`,
    );
  }
  const pairs = pairsOf(at, row, and([...conjunctsOf(node.on), node.comparison]));
  return decision(inquiry, node, 'kept', sentence, [
    searchLine(inquiry, 'any probe row that it matches', pairs),
  ]);
}

function* forEachOuterRow(host: Stage, condition: Expr, row: Row): Generator<Candidate> {
  for (const outer of scopesAt(host)) {
    yield { condition, scope: [row, ...outer], row: outer.at(0) };
  }
}

/** What a subquery's row does to the rows around the subquery. */
function influenceOf(
  inquiry: Inquiry,
  { stage, subquery, scope }: Host,
  row: Row,
): Line | undefined {
  if (subquery.kind !== 'quantified' || isCorrelated(subquery)) {
    const [first] = scopesAt(stage);
    const outer = isCorrelated(subquery) ? scope : first;
    return outer && new TruthTree(inquiry).line(subquery, outer);
  }
  const values = subquery.query.columns.map((column) => ref(column));
  const condition = compareRows(subquery.operator, subquery.operands, values);
  const comparisons = forEachOuterRow(stage, condition, row);
  return {
    ...searchLine(inquiry, 'compared with each outer row', comparisons),
    outcome: undefined,
  };
}

function forOuterRow({ host }: Occurrence): Phrase {
  return host?.scope.length ? say` for ${rowName(host.scope[0])}` : [];
}

function storyAt(inquiry: Inquiry, occurrence: Occurrence, position: number): Story {
  const { stage, root, host } = occurrence;
  const fate = fateIn(occurrence, position);
  if (!fate) return storyOf(inquiry, 'absent', say`never reads it`, [unread(inquiry, stage)]);
  if (fate.kind === 'consulted') {
    return storyOf(inquiry, 'consulted', say`looks at it`, [
      consultedBy(inquiry, fate.at, fate.row),
    ]);
  }
  if (fate.kind === 'lost') {
    const lost = absentStory(inquiry, fate);
    const tests = correlatedTests(occurrence, fate);
    const line = tests && searchLine(inquiry, 'for any outer row', tests);
    if (line && line.outcome !== 'TRUE') {
      return storyOf(inquiry, 'absent', say`leaves it out of a subquery`, [
        { ...lost.decisions[0], lines: [line] },
      ]);
    }
    return host
      ? { ...lost, summary: say`leaves it out of a subquery${forOuterRow(occurrence)}` }
      : lost;
  }
  const row = root.row(fate.rows[0]);
  const decisions = decisionsFor(inquiry, row);
  if (!host) {
    const text = code(rowText(row, inquiry.subject.plan.columns));
    const many = fate.rows.length > 1 ? `${counted(fate.rows.length, 'row')}, first ` : '';
    return storyOf(inquiry, 'present', say`returns it, in ${many}${text}`, decisions);
  }
  const line = influenceOf(inquiry, host, row);
  const sentence = say`A row of ${code(subqueryText(host.subquery))} is not returned itself, but decides what the subquery gives.`;
  const use = decision(inquiry, host.stage.node, 'kept', sentence, line ? [line] : []);
  return storyOf(inquiry, 'consulted', say`uses it in a subquery${forOuterRow(occurrence)}`, [
    use,
    ...decisions,
  ]);
}

function fateIn({ stage, root }: Occurrence, position: number): ReturnType<typeof follow> {
  const rows = rowsAt(stage, position);
  return rows.length > 0 ? follow(root, new Map([[stage, rows]])) : undefined;
}

/** A correlated filter's verdict on one row of a subquery, for each row around the subquery. */
function correlatedTests(
  { host }: Occurrence,
  { at: { node }, row }: Lost,
): Candidate[] | undefined {
  if (!host || node.kind !== 'filter' || outerColumnsOf(node.input).length > 0) return undefined;
  if (outerColumnsOf(node).length === 0 || outerOf(row).length !== host.scope.length) {
    return undefined;
  }
  const tests: Candidate[] = [];
  for (const test of forEachOuterRow(host.stage, node.condition, row)) {
    tests.push(test);
    if (tests.length === MOST_OUTER_ROWS) break;
  }
  return tests;
}

/** Among the runs of a correlated subquery, one that the row gets through, or else the first. */
function mostTelling(
  inquiry: Inquiry,
  occurrences: readonly Occurrence[],
  position: number,
): Occurrence {
  const surviving = occurrences.find((each) => (fateIn(each, position)?.kind ?? 'lost') !== 'lost');
  const [first] = occurrences;
  const fate = fateIn(first, position);
  if (surviving || !first.host || fate?.kind !== 'lost') return surviving ?? first;
  // Only the first few outer rows have been traced, and the one that wants this row may come later.
  const passed = correlatedTests(first, fate)?.find(
    ({ condition, scope }) => inquiry.test(condition, scope) === 'TRUE',
  );
  if (!passed) return first;
  const host = { ...first.host, scope: passed.scope.slice(1) };
  const { root } = inquiry.traceOf(host.subquery, host.scope);
  const stage = stagesOf(root).find(({ node }) => node.id === first.stage.node.id);
  return stage ? { stage, root, host } : first;
}

/** One for each place where the plan reads the table. Those that return the row come first. */
export function inputStories(inquiry: Inquiry, { table, row }: TableRow): Story[] {
  const obstacle = obstacleOf(inquiry);
  if (obstacle) return [storyOf(inquiry, 'untold', obstacle)];
  const reads = (node: PlanNode): boolean => node.kind === 'scan' && node.table.name === table;
  const { found } = occurrencesOf(inquiry, reads);
  if (found.length === 0) return [storyOf(inquiry, 'absent', say`does not read ${code(table)}`)];
  const scans = [...groupBy(found, ({ stage }) => stage.node.id).values()];
  const stories = scans.map((occurrences): Story => {
    const occurrence = mostTelling(inquiry, occurrences, row);
    const told = storyAt(inquiry, occurrence, row);
    const { node } = occurrence.stage;
    const hasAlias = scans.length > 1 && node.kind === 'scan' && node.alias !== table;
    return hasAlias ? { ...told, summary: say`as ${code(node.alias)}, ${told.summary}` } : told;
  });
  const rank = ({ verdict }: Story): number => Number(verdict !== 'present');
  return stories.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_SCANS);
}
