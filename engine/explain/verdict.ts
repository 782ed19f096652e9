/** The verdict, and the guilty step's part in it, as sentences. */
import { counted, plainText } from '../base/wording.ts';
import type { Trial } from '../judge/trial.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { listed, say, type Phrase } from '../plan/phrase.ts';
import type { Cell } from '../types/type.ts';
import type { BrokenClaim, MarkTable, ResultDiff } from './view.ts';

function differences({ extra, missing, changed, moved }: ResultDiff): string {
  const parts = [
    extra > 0 && `returns ${counted(extra, 'row')} that it should not`,
    missing > 0 && `loses ${counted(missing, 'row')}`,
    changed > 0 && `gets a value wrong in ${counted(changed, 'row')}`,
    moved > 0 && `puts ${counted(moved, 'row')} out of order`,
  ];
  return plainText(listed(parts.filter((part) => part !== false)));
}

export function headlineOf({ verdict, written, original, optimized, diff, steps }: Trial): string {
  const rows = counted(original.rows.length, 'row');
  if (verdict === 'same') {
    if (original.rows.length === 0) return 'Both plans return no rows.';
    return original.rows.length === 1
      ? 'Both plans return the same row.'
      : `Both plans return the same ${rows}.`;
  }
  if (verdict === 'inconclusive' && (original.error ?? optimized.error)?.kind === 'unsupported') {
    const needsValues = opaquePartsOf(written.root).some(
      ({ parameter }) => parameter !== undefined,
    );
    return needsValues
      ? 'The query is planned, and needs values for its parameters to run.'
      : 'The query is planned, but a part of it cannot run here.';
  }
  if (original.status === 'error') {
    return 'The query fails as written, so there is nothing to compare.';
  }
  if (original.status === 'stopped') {
    return 'The query as written ran out of budget, so there is nothing to compare.';
  }
  if (verdict === 'inconclusive') return 'The results differ, but both may be right.';
  if (steps.at(-1)?.failure) return `The optimizer rejects a query that should return ${rows}.`;
  if (optimized.status === 'error') {
    return `The optimized plan fails, where it should return ${rows}.`;
  }
  if (optimized.status === 'stopped') {
    return `The optimized plan runs on until it is stopped. It should return ${rows}.`;
  }
  return `The optimized plan ${differences(diff)}.`;
}

const truthName = (mark: Cell): string =>
  mark === null ? 'UNKNOWN' : mark === 't' ? 'TRUE' : 'FALSE';

function misdeed(
  { steps }: Trial,
  culprit: number,
  marks: MarkTable | undefined,
  claim: BrokenClaim | undefined,
): Phrase {
  const step = steps[culprit];
  const turned =
    step.node.kind === 'markJoin' && marks?.rows.find(({ before, after }) => before !== after);
  if (turned) return say`: it turns ${truthName(turned.before)} into ${truthName(turned.after)}.`;
  if (claim) {
    return say`: "${step.account.title ?? step.rule.title}" relies on the false claim that ${claim.reasons[0]}.`;
  }
  const violation = step.guards.find((guard) => guard.violation)?.violation;
  return violation ? say`: it fired although ${violation}.` : say`. ${step.account.explanation}`;
}

function causeOf(
  trial: Trial,
  marks: MarkTable | undefined,
  claim: BrokenClaim | undefined,
): Phrase {
  const { culprit, doubt, original, optimized, steps } = trial;
  const last = steps.at(-1);
  if (last?.failure && last.rule.isUsers) return [last.failure.message];
  if (culprit !== null) {
    return say`Step ${culprit + 1} is the first to change the result${misdeed(trial, culprit, marks, claim)}`;
  }
  if (doubt) return say`SQL leaves open ${doubt.reason}, and the difference may rest on that.`;
  const error = original.error ?? optimized.error;
  if (error) return [error.message];
  const unsafe = steps.findIndex(({ guards }) => guards.some(({ violation }) => violation));
  if (unsafe >= 0) return say`Step ${unsafe + 1} is not safe, but this data does not show it.`;
  return claim
    ? say`A step relies on the false claim that ${claim.reasons[0]}, but this result does not show it.`
    : [];
}

const UNFINISHED = 'The optimizer stopped at its limit of work, so more rules may apply.';

export function detailOf(
  trial: Trial,
  marks: MarkTable | undefined,
  claim: BrokenClaim | undefined,
): Phrase {
  const cause = causeOf(trial, marks, claim);
  if (trial.isFinished) return cause;
  return cause.length > 0 ? say`${cause} ${UNFINISHED}` : [UNFINISHED];
}
