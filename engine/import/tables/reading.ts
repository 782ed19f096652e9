import { SqlError, type Span } from '../../base/error.ts';
import { shortened } from '../../base/wording.ts';
import type { Convention, ImportChoices, ImportQuestion, RawRow } from './model.ts';

type Asked<Answer extends string> = Pick<ImportQuestion, 'id' | 'label' | 'doubt'> & {
  /** The label of each answer. */
  readonly options: Readonly<Record<Answer, string>>;
  readonly guess: NoInfer<Answer>;
};

/** One attempt to read a table. It applies the user's choices and collects what they must know. */
export class Reading {
  readonly choices: ImportChoices;
  readonly questions: ImportQuestion[] = [];
  readonly warnings: string[] = [];
  /** By column position. */
  readonly conventions = new Map<number, Convention | undefined>();
  /** The text as it was given, for the spans of errors. */
  source = '';

  constructor(choices: ImportChoices = {}) {
    this.choices = choices;
  }

  /** Gives the user's answer, or the guess where there is none. A question is settled once. */
  ask<Answer extends string>({ guess, ...question }: Asked<Answer>): Answer {
    const earlier = this.questions.find(({ id }) => id === question.id);
    const chosen = earlier?.answer ?? this.choices.answers?.get(question.id);
    const options = Object.entries<string>(question.options).map(([value, label]) => ({
      value,
      label,
    }));
    const answer = options.some(({ value }) => value === chosen) ? (chosen as Answer) : guess;
    if (!earlier) this.questions.push({ ...question, options, answer });
    return answer;
  }

  warn(message: string): void {
    if (!this.warnings.includes(message)) this.warnings.push(message);
  }

  /** `problem` continues a sentence that starts with "Line 3". */
  errorAt(line: number, problem: string): SqlError {
    return new SqlError('syntax', `Line ${line} ${problem}`, spanOfLine(this.source, line));
  }
}

function spanOfLine(text: string, line: number): Span {
  let start = 0;
  let current = 1;
  for (const lineEnd of text.matchAll(/\r\n?|\n/g)) {
    if (current++ === line) return { start, end: lineEnd.index };
    start = lineEnd.index + lineEnd[0].length;
  }
  return { start, end: text.length };
}

const LONGEST_QUOTE = 40;
const LONGEST_LIST = 4;

export function quote(text: string): string {
  return `“${shortened(text, LONGEST_QUOTE)}”`;
}

/** Such as "line 2", "lines 2 and 5" or "columns a, b, c, d and 9 more". */
export function listOf(noun: string, items: readonly (string | number)[]): string {
  if (items.length === 1) return `${noun} ${items[0]}`;
  const cut = Math.min(items.length - 1, LONGEST_LIST);
  const last = items.length - cut === 1 ? items[cut] : `${items.length - cut} more`;
  return `${noun}s ${items.slice(0, cut).join(', ')} and ${last}`;
}

export function linesOf(rows: readonly RawRow[]): string {
  const lines = rows.map(({ line }) => line);
  return listOf('line', lines);
}
