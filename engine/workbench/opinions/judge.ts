/** Says which of our results a real engine's rows agree with. */
import { counted } from '../../base/wording.ts';
import type { Analysis, Outcome } from '../../database/report.ts';
import { DIALECT_NAMES } from '../../export/sql/dialect.ts';
import type { Answer } from '../../judge/answer.ts';
import { isSame } from '../../judge/diff.ts';
import { doubtAbout } from '../../judge/judge.ts';
import { diffReply } from './compare.ts';
import { knownDifferences, type Dispute } from './differences.ts';
import type { Comparison, Judgement, RealEngine, ReplyRows } from './model.ts';

function outcomeOf({ columns, rows }: ReplyRows, ours: Outcome, mostRows: number): Outcome {
  return {
    columns: columns.map(({ name, type }, i) => ({
      name,
      type,
      // An engine does not say, so this is what the query promises, unless the rows break it.
      nullable: (ours.columns.at(i)?.nullable ?? true) || rows.some((row) => row[i] === null),
    })),
    rows,
    ...(rows.length < mostRows
      ? { status: 'ok' }
      : { status: 'stopped', message: `Only the first ${counted(mostRows, 'row')} were fetched.` }),
  };
}

export function judge(
  engine: RealEngine,
  dispute: Dispute,
  analysis: Analysis,
  mostRows: number,
): Judgement {
  const { trial } = dispute;
  const name = DIALECT_NAMES[engine];
  const theirs = outcomeOf(dispute.theirs, analysis.original, mostRows);
  const compare = (ours: Outcome, answer: Answer): Comparison => ({
    ours,
    diff: diffReply(answer, dispute.theirs),
  });
  const equals = ({ ours, diff }: Comparison): boolean =>
    ours.status === 'ok' &&
    theirs.status === 'ok' &&
    ours.columns.length === theirs.columns.length &&
    isSame(diff);

  const written = compare(analysis.original, trial.original);
  const hasTwoResults = trial.verdict !== 'same' && trial.optimized !== trial.original;
  const optimized = hasTwoResults ? compare(analysis.optimized, trial.optimized) : undefined;
  const results = { theirs, written, optimized, differences: [] };

  if (equals(written)) {
    if (optimized && !equals(optimized)) {
      const sentence = `${name} agrees with the query as written, and not with the optimized plan.`;
      return { ...results, agreement: 'written', sentence };
    }
    return {
      ...results,
      agreement: 'both',
      sentence: `${name} returns the same rows as nullscope.`,
    };
  }
  if (trial.original.status === 'stopped') {
    const sentence = 'The query ran out of budget in nullscope, so there is nothing to compare.';
    return { ...results, agreement: 'unknown', sentence };
  }

  if (trial.original.error?.kind === 'unsupported') {
    const sentence = `These are ${name}’s rows. The query cannot run in nullscope, so there is nothing to compare.`;
    return { ...results, agreement: 'unknown', sentence };
  }

  const differences = knownDifferences(engine, dispute);
  if (trial.original.status === 'error') {
    const sentence = `${name} answers, where the query as written fails in nullscope.`;
    if (differences.length > 0) return { ...results, agreement: 'neither', sentence, differences };
    const excuse = 'Both may be right: SQL leaves open whether the part that fails is evaluated.';
    return { ...results, agreement: 'open', sentence: `${sentence} ${excuse}` };
  }
  const isExplained = differences.some(({ certain }) => certain);
  const doubt = isExplained ? undefined : doubtAbout(trial, dispute.theirs.rows.length);
  if (doubt) {
    const sentence = `${name} returns other rows, but both may be right: SQL leaves open ${doubt.reason}.`;
    return { ...results, agreement: 'open', sentence, differences };
  }
  if (optimized && equals(optimized)) {
    const sentence = `${name} agrees with the optimized plan, and not with the query as written.`;
    return { ...results, agreement: 'optimized', sentence, differences };
  }
  const how = written.diff.moved > 0 ? 'the same rows in another order' : 'other rows';
  const sentence = optimized
    ? `${name} agrees with neither the query as written nor the optimized plan.`
    : `${name} returns ${how} than nullscope.`;
  return { ...results, agreement: 'neither', sentence, differences };
}
