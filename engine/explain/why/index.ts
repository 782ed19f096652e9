/** The questions that can be asked of a trial. */
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Trial } from '../../judge/trial.ts';
import type { Plan } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { StepView } from '../view.ts';
import { withDropCounts } from './dropCounts.ts';
import { explain, type Comparison } from './explanation.ts';
import { Inquiry, type Subject } from './inquiry.ts';
import { recursionView } from './iterations.ts';
import { lossOf } from './loss.ts';
import type { Explanation, Loss, NodePlace, NodeRows, Question, RecursionView } from './model.ts';
import { nodeRowsOf } from './nodeRows.ts';
import { givesItsAnswer } from './stories.ts';

function comparisonOf(trial: Trial): Comparison {
  const { data, budget, diff, verdict } = trial;
  const subject = { data, budget };
  return {
    left: {
      ...subject,
      label: 'As written',
      name: 'the query as written',
      plan: trial.written,
      answer: trial.original,
      isWritten: true,
    },
    right: {
      ...subject,
      label: 'Optimized',
      name: 'the optimized plan',
      plan: trial.final,
      answer: trial.optimized,
      isWritten: false,
    },
    diff,
    isJudged: verdict === 'different',
  };
}

/** The plan on one side of a step. */
function subjectAt(trial: Trial, step: number | 'all', side: NodePlace['side']): Subject {
  const { left, right } = comparisonOf(trial);
  const plans: Record<typeof side, Plan> = (step === 'all' ? undefined : trial.steps.at(step)) ?? {
    before: left.plan,
    after: right.plan,
  };
  const plan = plans[side];
  return (
    [left, right].find((subject) => subject.plan === plan) ?? { ...right, plan, answer: undefined }
  );
}

/**
 * The plan right after the guilty step, if it already gives the optimized plan's rows. It is the
 * one on the screen, and later steps would only blur what went wrong.
 */
function guiltySubject({ steps, culprit, diff }: Trial, optimized: Subject): Subject {
  if (culprit === null || culprit === steps.length - 1 || diff.moved > 0) return optimized;
  const subject = {
    ...optimized,
    plan: steps[culprit].after,
    label: `Optimized, after step ${culprit + 1}`,
  };
  return givesItsAnswer(new Inquiry(subject)) ? subject : optimized;
}

export function explainRow(trial: Trial, question: Question): Explanation | undefined {
  const comparison = comparisonOf(trial);
  const told = explain({ ...comparison, right: guiltySubject(trial, comparison.right) }, question);
  if (!told?.parting || trial.culprit === null) return told;
  const { explanation } = trial.steps[trial.culprit].account;
  return {
    ...told,
    blame: say`Step ${trial.culprit + 1} is to blame, and this is its faulty reasoning. ${explanation}`,
  };
}

/** Only where both plans agree: otherwise their difference is the news. */
export function lostRows(trial: Trial): Loss | undefined {
  return trial.verdict === 'same' ? lossOf(new Inquiry(comparisonOf(trial).left)) : undefined;
}

export function nodeRows(trial: Trial, { step, side, node }: NodePlace): NodeRows | undefined {
  const subject = subjectAt(trial, step, side);
  const found = nodesOf(subject.plan.root).find(({ id }) => id === node);
  return found && nodeRowsOf(new Inquiry(subject), found);
}

export function withDrops(trial: Trial, step: number | 'all', view: StepView): StepView {
  const before = withDropCounts(view.before, subjectAt(trial, step, 'before'));
  const after = withDropCounts(view.after, subjectAt(trial, step, 'after'));
  return { ...view, before, after };
}

/** `which` counts the query's recursive CTEs. */
export function iterations(
  trial: Trial,
  which: number,
  iteration?: number,
): RecursionView | undefined {
  if (!nodesOf(trial.written.root).some(({ kind }) => kind === 'recursive')) return undefined;
  const { left, right } = comparisonOf(trial);
  const { nullability } = trial.settings;
  const sides = [{ inquiry: new Inquiry(left), rules: SOUND_RULES.fixpoint }];
  if (!trial.steps.at(-1)?.failure) sides.push({ inquiry: new Inquiry(right), rules: nullability });
  return recursionView(sides, which, iteration);
}
