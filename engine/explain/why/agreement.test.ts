/** On generated queries, with and without bugs, an explanation never contradicts the result. */
import { describe, expect, it } from 'vitest';
import { plainText } from '../../base/wording.ts';
import { gallery } from '../../bugs/index.ts';
import type { Data } from '../../catalog/schema.ts';
import { compileAnswer } from '../../judge/answer.ts';
import { diffAnswers, isSame } from '../../judge/diff.ts';
import type { Trial } from '../../judge/trial.ts';
import type { PlanNode } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { generateCase } from '../../testing/generator/index.ts';
import { createPlayground } from '../../workbench/playground.ts';
import { recordTrace } from '../trace/record.ts';
import { stagesOf } from '../trace/stage.ts';
import { watchPlan } from '../watch.ts';
import { causesOf } from './detail.ts';
import { explainRow, iterations, lostRows, nodeRows } from './index.ts';
import type { Explanation, Line, Story } from './model.ts';
import { printExplanation } from '../../testing/printExplanation.ts';

const SEED = 5;
const CASES = 240;
const ROWS_ASKED = 3;

const playground = createPlayground();
const trials = Array.from({ length: CASES }, (_, index) => {
  const { setup, query, unsound } = generateCase(SEED, index);
  const bugs = index % 2 === 0 ? [] : gallery.map(({ id }) => id);
  const trial = playground.trial({ setup, query, options: unsound ?? { bugs } });
  return trial?.original.status === 'ok' ? [{ trial, text: `${setup}\n${query}\n` }] : [];
}).flat();

function isCutShort({ note, children }: Line): boolean {
  return note === 'not followed further' || children.some(isCutShort);
}

/** A filter keeps only what is TRUE, and every UNKNOWN leads to a NULL that is really there. */
function checkDecisions({ stories, cells }: Explanation, data: Data, context: string): void {
  for (const story of stories.filter(({ verdict }) => verdict !== 'consulted')) {
    for (const { operator, effect, lines } of story.decisions) {
      if (['WHERE', 'HAVING', 'QUALIFY', 'Filter'].includes(operator)) {
        expect(lines[0]?.outcome === 'TRUE', context).toBe(effect === 'kept');
      }
      for (const line of lines.filter((each) => each.outcome === 'UNKNOWN' && !isCutShort(each))) {
        expect(causesOf(line), context).not.toEqual([]);
      }
    }
  }
  for (const { table, row, column } of cells) {
    expect(data.get(table)?.columns[column][row], context).toBeNull();
  }
}

function without(data: Data, name: string, row: number): Data {
  return new Map(
    [...data].map(([each, table]) => {
      const columns = table.columns.map((values) => values.toSpliced(row, 1));
      return [each, each === name ? { rowCount: table.rowCount - 1, columns } : table];
    }),
  );
}

/** In such a plan no row can stand in for another, or leave padding behind. */
function treatsRowsAlone(node: PlanNode): boolean {
  if (node.kind === 'join') return node.type === 'inner';
  if (node.kind === 'setOperation') return node.operator === 'union' && node.all;
  return ['scan', 'values', 'series', 'filter', 'project', 'sort'].includes(node.kind);
}

function mattersToResult(
  { written, data, budget, original }: Trial,
  table: string,
  row: number,
): boolean {
  const answer = compileAnswer(written)(without(data, table, row), budget);
  return !isSame(diffAnswers({ ...original, orderTypes: [] }, answer));
}

describe('on generated queries', { timeout: 120_000 }, () => {
  it('a trace shows a filter all the rows that reach it when each node runs alone', () => {
    let checked = 0;
    for (const { trial, text } of trials) {
      const { written, data, budget } = trial;
      const alone = watchPlan(written, data, budget, () => false);
      for (const { node, inputs } of stagesOf(recordTrace(written, { data, budget }).root)) {
        const seen = node.kind === 'filter' ? alone?.get(node.input.id) : undefined;
        if (seen?.runs !== 1 || !inputs[0].runs.at(0)?.isWhole) continue;
        expect(inputs[0].count, text).toBe(seen.count);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(CASES / 4);
  });

  it('a row of a result is present under each plan that returns it', () => {
    const told = { same: 0, differing: 0, untold: 0 };
    for (const { trial, text } of trials) {
      const lines = [...trial.diff.rows.entries()];
      const differing = lines.filter(([, { kind }]) => kind !== 'same');
      for (const [line, row] of [
        ...lines.slice(0, ROWS_ASKED),
        ...differing.slice(0, ROWS_ASKED),
      ]) {
        const explanation = explainRow(trial, { kind: 'result', line })!;
        const context = text + printExplanation(explanation);
        checkDecisions(explanation, trial.data, context);
        const [left, right = left] = explanation.stories;
        if (explanation.stories.length === 1 && left.verdict === 'untold') {
          told.untold++;
          continue;
        }
        told[row.kind === 'same' ? 'same' : 'differing']++;
        const agrees = (story: Story, index?: number): boolean =>
          index === undefined
            ? story.verdict !== 'present' || explanation.parting !== undefined
            : story.verdict === 'present';
        expect([agrees(left, row.original), agrees(right, row.optimized)], context).toEqual([
          true,
          true,
        ]);
      }
    }
    expect(told.same).toBeGreaterThan(100);
    expect(told.differing).toBeGreaterThan(5);
    expect(told.untold).toBeLessThan(told.same / 50);
  });

  it('deleting a row changes the result exactly when it is said to be in it', () => {
    const checked = { present: 0, absent: 0 };
    for (const { trial, text } of trials) {
      const nodes = nodesOf(trial.written.root);
      const scans = nodes.flatMap((node) => (node.kind === 'scan' ? [node.table.name] : []));
      for (const table of new Set(scans)) {
        for (let row = 0; row < Math.min(ROWS_ASKED, trial.data.get(table)!.rowCount); row++) {
          const explanation = explainRow(trial, { kind: 'input', table, row })!;
          const context = text + printExplanation(explanation);
          checkDecisions(explanation, trial.data, context);
          const [{ verdict }] = explanation.stories;
          const isPlain =
            nodes.every(treatsRowsAlone) && scans.indexOf(table) === scans.lastIndexOf(table);
          if (!isPlain || (verdict !== 'present' && verdict !== 'absent')) continue;
          checked[verdict]++;
          expect(mattersToResult(trial, table, row), context).toBe(verdict === 'present');
        }
      }
    }
    expect(Math.min(checked.present, checked.absent)).toBeGreaterThan(10);
  });

  it('the rows at the root, the lead and the iterations fit the result', () => {
    let leads = 0;
    for (const { trial, text } of trials) {
      const { written, original } = trial;
      const lists = nodesOf(written.root).map(({ id }) =>
        nodeRows(trial, { step: 'all', side: 'before', node: id })!,
      );
      if (!lists[0].note) expect(lists[0].lists.at(-1)?.count, text).toBe(original.rows.length);
      const loss = lostRows(trial);
      if (loss) {
        leads++;
        expect(plainText(loss.headline), text).toMatch(
          new RegExp(`^${original.rows.length} rows?\\. `),
        );
      }
      if (trial.settings.bugs.length === 0) {
        expect(iterations(trial, 0)?.brokenClaims ?? [], text).toEqual([]);
      }
    }
    expect(leads).toBeGreaterThan(5);
  });
});
