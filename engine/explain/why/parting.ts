/** The place where two plans part over a row that one of them drops. */
import { code, say, type Phrase } from '../../plan/phrase.ts';
import { overlap } from '../../base/spans.ts';
import { causesOf, sourcesIn } from './detail.ts';
import type { Inquiry } from './inquiry.ts';
import type { Decision, Line, RowOrigin } from './model.ts';
import { originsText } from './wording.ts';

export const nameOf = ({ subject }: Inquiry): string => subject.name;

function outcomeText({ outcome }: Line): Phrase {
  return typeof outcome === 'object' ? code(outcome.sql ?? 'NULL') : [outcome ?? 'nothing'];
}

/** SQL's own words stay in capitals. */
const inSentence = ({ operator }: Decision): string =>
  /^.[a-z]/.test(operator) ? operator.toLowerCase() : operator;

const isSame = (a: object | undefined, b: object | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Whether two rows have a stored row in common, or are a group and maybe its member. */
export function areRelated(left: readonly RowOrigin[], right: readonly RowOrigin[]): boolean {
  const hasGroup = [...left, ...right].some(({ kind }) => kind === 'group');
  return hasGroup || left.some((origin) => right.some((other) => isSame(origin, other)));
}

/** The decision that stands where `drop` does in the other plan. */
export function counterpartOf(
  drop: Decision,
  decisions: readonly Decision[],
  isRewrite: boolean,
): Decision | undefined {
  const tests = decisions.filter(({ lines, effect }) => effect === 'kept' && lines.length > 0);
  if (!isRewrite) return tests.find((each) => each.code === drop.code) ?? tests.at(0);
  return (
    tests.find(({ node }) => node === drop.node) ??
    tests.find((each) => overlap(each.span, drop.span))
  );
}

export function partingAt(
  drop: Decision,
  keep: Decision | undefined,
  loser: Inquiry,
  keeper: Inquiry,
): Phrase {
  const named = keep && keeper.subject.isWritten && !loser.subject.isWritten ? keep : drop;
  const place = say`They part at the ${inSentence(named)}`;
  const [dropped] = drop.lines;
  if (!keep || !dropped) {
    return say`${place}, which drops the row in ${nameOf(loser)}. Nothing in ${nameOf(keeper)} drops it.`;
  }
  if (drop.tested && keep.tested && !areRelated(drop.tested, keep.tested)) {
    return say`They part before the row is made: ${nameOf(loser)} tests ${originsText(drop.tested)} too, and drops it.`;
  }
  // An anti join keeps what is FALSE, so its truth cannot be set against a filter's.
  if ((drop.code === 'anti') !== (keep.code === 'anti')) {
    return say`${place}: the ${inSentence(drop)} of ${nameOf(loser)} drops the row, but the ${inSentence(keep)} of ${nameOf(keeper)} keeps it.`;
  }
  const [kept] = keep.lines;
  const seen = sourcesIn(kept);
  const unseen = causesOf(dropped).find(
    ({ cell }) => cell && !seen.some((source) => isSame(source.cell, cell)),
  );
  const blindness = unseen ? `, which takes no account of the NULL in ${unseen.label}` : '';
  if (dropped.outcome === kept.outcome) {
    const finding =
      dropped.outcome === 'FALSE'
        ? 'the row has no match'
        : say`it is ${outcomeText(dropped)} both times`;
    return say`${place}: ${finding}. The ${inSentence(drop)} of ${nameOf(loser)} drops such a row, but the ${inSentence(keep)} of ${nameOf(keeper)} keeps it.`;
  }
  const losing = say`${outcomeText(dropped)} in ${nameOf(loser)}`;
  const keeping = say`${outcomeText(kept)} in ${nameOf(keeper)}`;
  return named === keep
    ? say`${place}: ${keeping}, ${losing}.`
    : say`${place}: ${losing}, ${keeping}${blindness}.`;
}
