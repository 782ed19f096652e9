import type { Span } from '../engine/base/error.ts';
import { groupRepeats, type Fix, type Warning } from '../engine/explain/warnings/warning.ts';
import { describeInFile, type NamedText } from './excerpt.ts';
import { indent } from './terminal.ts';

const linesOf = (text: string): string[] => text.trim().split(/\r\n?|\n/);

/** Of the fixed query, only the lines from the first that differs to the last. */
function describeEdit(query: string, fix: Fix): string {
  const [before, after] = [linesOf(query), linesOf(fix.query)];
  const first = after.findIndex((line, i) => line !== before[i]);
  const last = after.findLastIndex((line, i) => line !== before.at(i - after.length));
  const changed = after.slice(first, Math.max(first, last) + 1);
  return `Fix: ${fix.title}\n${indent(changed.join('\n'))}`;
}

/** Each trap is explained once, at its first place. `locate` finds a span of the query in the file. */
export function describeWarnings(
  file: NamedText,
  query: string,
  warnings: readonly Warning[],
  locate: (span: Span) => Span | undefined = (span) => span,
): string[] {
  const at = ({ code, span }: Warning, message: string): string =>
    describeInFile(file, `warning: ${message} [${code}]`, locate(span));
  return groupRepeats(warnings).map(([first, ...repeats]) =>
    [
      at(first, first.message),
      ...first.fixes.map((fix) => describeEdit(query, fix)),
      ...repeats.map((repeat) => at(repeat, 'The same trap again.')),
    ].join('\n'),
  );
}
