/** Says what faulty steps did. It reads their plans, so a new rule or bug needs nothing here. */
import { unlessFailing } from '../../base/error.ts';
import { plainText } from '../../base/wording.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { compileAnswer, type Answer } from '../../judge/answer.ts';
import { agree } from '../../judge/diff.ts';
import type { Trial } from '../../judge/trial.ts';
import type { Claim, Step } from '../../optimize/driver.ts';
import { sameExpr } from '../../plan/equality.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Plan, PlanNode } from '../../plan/node.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import { detailsOf, titleOf } from '../../plan/printNode.ts';
import { expressionsOf, mapOperands, nodesOf, operandsOf } from '../../plan/traverse.ts';
import { isStepOf, type Fault } from '../suspects.ts';
import type { Hypothesis } from './model.ts';

/** The one operator that the step edited, if it added, moved and removed none. */
function editOf({ before, after }: Step): [PlanNode, PlanNode] | undefined {
  const [olds, news] = [nodesOf(before.root), nodesOf(after.root)];
  if (olds.map(({ id }) => id).join() !== news.map(({ id }) => id).join()) return undefined;
  const edited = olds.flatMap((old, i): [PlanNode, PlanNode][] =>
    isSameWork(old, news[i]) ? [] : [[old, news[i]]],
  );
  return edited.length === 1 ? edited[0] : undefined;
}

/** Whether two operators differ in nothing but their inputs. */
function isSameWork(a: PlanNode, b: PlanNode): boolean {
  return titleOf(a) === titleOf(b) && detailsOf(a).join() === detailsOf(b).join();
}

function retypedJoin([old, result]: [PlanNode, PlanNode]): Phrase | undefined {
  if (old.kind !== 'join' || result.kind !== 'join' || old.type === result.type) return undefined;
  const article = /^[aeiou]/.test(result.type) ? 'an' : 'a';
  return say`turned this ${old.type} join into ${article} ${result.type} join`;
}

/** Where two lists are alike but for one place, what stands there. */
function onlyChange(olds: readonly Expr[], news: readonly Expr[]): [Expr, Expr] | undefined {
  if (olds.length !== news.length) return undefined;
  const changes = olds.flatMap((old, i): [Expr, Expr][] =>
    old === news[i] ? [] : [[old, news[i]]],
  );
  return changes.length === 1 ? changes[0] : undefined;
}

/** The smallest part whose replacement makes the one expression of the other. */
function narrowed([old, result]: [Expr, Expr]): [Expr, Expr] {
  const inner = onlyChange(operandsOf(old), operandsOf(result));
  const patched =
    inner && mapOperands(old, (operand) => (operand === inner[0] ? inner[1] : operand));
  return patched && sameExpr(patched, result) ? narrowed(inner) : [old, result];
}

function replacedExpression([old, result]: [PlanNode, PlanNode]): Phrase | undefined {
  const change = onlyChange(expressionsOf(old), expressionsOf(result));
  if (!change) return undefined;
  const [part, replacement] = narrowed(change);
  return say`replaced ${part} with ${replacement}`;
}

function falseClaim({ claims, before }: Step, { settings }: Trial): Claim | undefined {
  if (claims.length === 0) return undefined;
  const sound = new NullabilityAnalysis(before.root, settings.soundNullability);
  return claims.find(({ node, expr }) => unlessFailing(() => sound.at(node, expr).nullable));
}

function deedOf(step: Step, faults: readonly Fault[]): Phrase {
  const title = step.account.title ?? step.rule.title;
  if (faults.some(({ operator }) => operator === step.rule)) {
    return say`used the faulty operator “${title}”`;
  }
  const edit = editOf(step);
  return (
    (edit && (retypedJoin(edit) ?? replacedExpression(edit))) ?? say`applied the rewrite “${title}”`
  );
}

function objectionTo(step: Step, trial: Trial): Phrase {
  const violation = step.guards.find((each) => each.violation)?.violation;
  if (violation) return say`That is not safe: ${violation}.`;
  const claim = falseClaim(step, trial);
  if (!claim) return step.account.explanation;
  return say`That takes ${claim.expr} for never NULL, but it may be NULL.`;
}

/** A fault's steps that change the rows. Where none does, its first, which opens the way for another. */
function stepsOf(fault: Fault, trial: Trial): Step[] {
  const own = trial.steps.filter(
    (step) => isStepOf(fault, step) || (fault.nullability && falseClaim(step, trial)),
  );
  if (own.length <= 1) return own;
  const run = (plan: Plan): Answer => compileAnswer(plan)(trial.data, trial.budget);
  const telling = own.filter(({ before, after }) => !agree(run(before), run(after)));
  return telling.length > 0 ? telling : own.slice(0, 1);
}

export function describeFaults(faults: readonly Fault[], trial: Trial): Omit<Hypothesis, 'ways'> {
  const faulty = faults.flatMap((fault) => stepsOf(fault, trial));
  const taken = trial.steps.filter((step, at) => at === trial.culprit || faulty.includes(step));
  const deeds = new Map(
    taken.map((step) => deedOf(step, faults)).map((deed) => [plainText(deed), deed]),
  );
  const story = [...deeds.values()].flatMap((deed, i) =>
    i === 0 ? deed : say`, and then ${deed}`,
  );
  return {
    sentence: say`Your engine behaves as if it ${story}.`,
    missteps: taken.map((step) => ({
      objection: objectionTo(step, trial),
      span: step.account.span ?? step.node.span,
    })),
  };
}
