import { isKeyword } from './sqlShapes.ts';

const QUOTED_OR_COMMENT =
  /(?<![\p{L}])'[^']*(?:'|$)|"[^"]*"|`[^`]*`|\[[^\]]*\]|\/\*.*?(?:\*\/|$)|(?:--|\s#\s).*/gu;
const SENTENCE_END = /(?:(?<!:):|：|。|[\p{L})"]{2}[.!?]|\.\.\.)[*_]*$/u;
const NARRATION = /^(?:then|first|next|now),? (?:create|insert|run|execute|query)\b|[，。]/i;
const LABEL = /^[\p{L}][\p{L}\d ]*(?::\s|：)/u;

/** Words that sentences need and that nobody takes for a name. */
const ENGLISH =
  /(?<![\w.])(?:the|this|that|these|those|which|should|shouldn't|doesn't|isn't|but|because|however|returns|gives)\s+\p{L}/iu;

const VERDICT =
  /^[\p{L}\d\s'.()-]*\b(?:also|makes|works|fails|seems|wrong|(?:in)?correct(?:ly)?|affected|instead|dropped)\b[\p{L}\d\s'.()-]*$/iu;

/** SQL puts at most a name and its alias side by side, or a name and a type of two words. */
function longestRunOfNames(text: string): number {
  let longest = 0;
  let run = 0;
  for (const [token] of text.matchAll(/[\p{L}\p{N}_']+|\S/gu)) {
    run = /^\p{L}/u.test(token) && !isKeyword(token) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** Whether a line is surely written for people. Anything doubtful is left to the SQL parser. */
export function readsAsProse(line: string): boolean {
  if (line.length > 2000) return false;
  const text = line.replace(QUOTED_OR_COMMENT, '""').trim();
  if (SENTENCE_END.test(text)) return true;
  if (/;\s*(?:""\s*)?$/.test(text)) return false;
  if (NARRATION.test(text)) return true;
  if (LABEL.test(text) && !isKeyword(text.split(/\W/, 1)[0])) return true;
  const run = longestRunOfNames(text);
  const isSentenceCase = /^[A-Z][a-z]* [a-z]/.test(text);
  if (ENGLISH.test(text) && (run >= 3 || isSentenceCase)) return true;
  if (run >= 2 && VERDICT.test(text)) return true;
  return run >= 4 && !/[=(]/.test(text);
}

/** A few words with nothing of SQL about them, such as `Actual result` or `WRONG`. */
export function isCaption(line: string): boolean {
  const text = line.trim();
  return (
    /^[\p{L}][\p{L}\d\s_]*$/u.test(text) &&
    (!isKeyword(text.split(/\s/, 1)[0]) || /^[A-Z][a-z]+\t/.test(text))
  );
}
