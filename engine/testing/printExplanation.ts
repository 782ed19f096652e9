/** An explanation as indented text. */
import { plainText } from '../base/wording.ts';
import type { Decision, Explanation, FilledValue, Line } from '../explain/why/model.ts';

const textOf = (piece: string | FilledValue): string =>
  typeof piece === 'string' ? piece : (piece.sql ?? 'NULL');

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function printLine({ pieces, outcome, sources, note, children, rest }: Line): string[] {
  const remarks = [...sources.map(({ label }) => label), ...(note ? [note] : [])];
  return [
    pieces.map(textOf).join('') +
      (outcome ? ` → ${textOf(outcome)}` : '') +
      (remarks.length > 0 ? `  [${remarks.join('; ')}]` : ''),
    ...indented([...children.flatMap(printLine), ...(rest ? [rest] : [])]),
  ];
}

function printDecision({ operator, condition, lines, sentence }: Decision): string[] {
  return [
    condition ? `${operator} ${condition}` : operator,
    ...indented([
      ...lines.flatMap(printLine),
      ...(sentence.length > 0 ? [plainText(sentence)] : []),
    ]),
  ];
}

export function printExplanation({ title, stories, parting, blame }: Explanation): string {
  const told = stories.flatMap(({ plan, summary, decisions }) => [
    `${plan}: ${plainText(summary)}`,
    ...indented(decisions.flatMap(printDecision)),
  ]);
  return [
    plainText(title),
    ...told,
    ...[parting, blame].flatMap((phrase) => (phrase ? [plainText(phrase)] : [])),
  ].join('\n');
}
