/** A rule's report in the words that the page, the command and the exports share. */
import { counted, type Phrase } from '../../base/wording.ts';
import { code, listed, say } from '../../plan/phrase.ts';
import type { UserRule } from '../../userRules/rule.ts';
import type { Mend, RuleReport, SpareCondition, Unsoundness } from './model.ts';
import { reachOf } from './reach.ts';

export interface RuleWords {
  readonly headline: Phrase;
  /** A sentence or two each. */
  readonly details: readonly Phrase[];
}

const MOST_MENDS_NAMED = 3;

const setOf = ({ conditions }: Mend): Phrase => listed(conditions.map(code));

function unsoundHeadline({ mends, hasAllMends }: Unsoundness, { when = [] }: UserRule): Phrase {
  if (mends.length === 0) {
    return [hasAllMends ? 'Unsound, and no guard of the usual kinds mends it.' : 'Unsound.'];
  }
  const named = mends
    .slice(0, MOST_MENDS_NAMED)
    .flatMap((mend, i) => (i === 0 ? setOf(mend) : say`, or ${setOf(mend)}`));
  const others =
    mends.length > MOST_MENDS_NAMED || !hasAllMends ? ', or one of some other sets' : '';
  const atLeast = mends.some(({ outcome }) => outcome.verdict === 'unknown') ? 'at least ' : '';
  return say`Unsound. It ${when.length > 0 ? 'also ' : ''}needs ${atLeast}${named}${others}.`;
}

function mendDetails({ mends, hasAllMends }: Unsoundness, wantsSolver: boolean): Phrase[] {
  if (!hasAllMends) return [['There are too many sets of conditions to try them all.']];
  if (mends.length === 0) {
    return [
      say`No choice among ${listed(['never null', 'unique', 'strict', 'unknown as false'].map(code))} helps.`,
    ];
  }
  if (wantsSolver) {
    return [['Any fewer guards leave a counterexample. That they are enough is not yet proved.']];
  }
  const reasons = mends.flatMap((mend) =>
    mend.outcome.verdict === 'unknown' ? [say`With ${setOf(mend)}: ${mend.outcome.reason}`] : [],
  );
  return reasons.slice(0, 1);
}

function spareDetail(
  { condition, outcome }: SpareCondition,
  _: number,
  all: readonly unknown[],
): Phrase {
  const reach = outcome.verdict === 'bounded' ? ` (${reachOf(outcome)})` : '';
  return say`${code(condition)} is not needed${all.length > 1 ? ' while the others stay' : ''}${reach}.`;
}

function verdictWords(report: RuleReport, rule: UserRule): RuleWords {
  switch (report.verdict) {
    case 'unsound':
      return {
        headline: unsoundHeadline(report, rule),
        details: mendDetails(report, report.wantsSolver),
      };
    case 'unknown':
      return {
        headline: [
          report.wantsSolver ? 'Not refuted, and not yet proved.' : 'Neither proved nor refuted.',
        ],
        details: [[report.reason]],
      };
    case 'proved':
      return {
        headline: [`Sound. Proved ${report.truthTable ? 'by its truth table' : 'for all data'}.`],
        details: report.provisos.map((proviso) => [proviso]),
      };
    case 'bounded':
      return {
        headline: [`Sound up to ${counted(report.rows, 'row')} a table.`],
        details: ['Larger tables may still break it.', ...report.provisos].map((each) => [each]),
      };
  }
}

export function wordsFor(report: RuleReport, rule: UserRule): RuleWords {
  const { headline, details } = verdictWords(report, rule);
  return { headline, details: [...report.spare.map(spareDetail), ...details] };
}
