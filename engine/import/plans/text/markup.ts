/** Takes off what a terminal, an issue tracker or a client's clipboard put round a plan. */
import stripAnsi from 'strip-ansi';
import { dropFirst, isBlank, splitLines, type Line } from '../../paste/lines.ts';
import { FENCE } from '../../paste/markup.ts';
import { indentOf } from './indentation.ts';

const CLOSING_FENCE = /(?:`{3,}|(?:<\/(?:pre|code)>)+)$/;
const QUOTATION = /^ *(?:> ?)+/;
const COMMENT = /^\s*(?:--|\/\/[/!]?|#)(?= |$)/;
const JSON_KEY = /^[\s[{]*"[^"]+" ?: /;
/** A whole plan as one CSV field, as pgAdmin copies JSON and the Presto CLI prints to a pipe. */
const CSV_CELL = /^\s*"(?:[[{]\s*(?:$|[{"])|- \w+\[|Fragment \d|Trino version|Queued: |Output\[)/;

export function withText(line: Line, text: string): Line {
  return { ...line, text };
}

export function plainLines(pasted: string): Line[] {
  const lines = splitLines(pasted).map(withoutMarks);
  return realignFirst(unquote(uncomment(lines)));
}

function withoutMarks(line: Line): Line {
  const [mark = ''] = FENCE.exec(line.text) ?? QUOTATION.exec(line.text) ?? [];
  const rest = dropFirst(line, mark.length);
  const text = stripAnsi(rest.text)
    .replace(/^[ \t]+/, (indentation) => indentation.replaceAll('\t', ' '.repeat(8)))
    .trimEnd();
  return withText(rest, text.replace(CLOSING_FENCE, ''));
}

function uncomment(lines: Line[]): Line[] {
  if (!lines.every((line) => isBlank(line) || COMMENT.test(line.text))) return lines;
  return lines.map((line) => dropFirst(line, COMMENT.exec(line.text)?.[0].length ?? 0));
}

function unquote(lines: Line[]): Line[] {
  if (lines.some((line) => JSON_KEY.test(line.text))) return lines;
  const first = lines.findIndex((line) => CSV_CELL.test(line.text) && hasOddQuotes(line));
  if (first < 0) return lines.map(unquoteLine);
  return lines.map((line, index) => {
    if (index < first) return line;
    const text = index === first ? line.text.replace('"', '') : line.text;
    return withText(line, text.replace(/"("?)/g, '$1').trimEnd());
  });
}

function hasOddQuotes(line: Line): boolean {
  return line.text.split('"').length % 2 === 0;
}

/** One row in quotes, as pgAdmin copies it, or as it stands in a test's array of strings. */
function unquoteLine(line: Line): Line {
  const [, quote, inner] = /^\s*(["'])(.*)\1,?$/.exec(line.text) ?? [];
  if (inner === undefined) return line;
  // A client that puts a row in single quotes may leave those inside it as they are.
  const isDoubled = quote === '"' || !inner.replaceAll("''", '').includes("'");
  const unescaped = inner.replaceAll(`\\${quote}`, quote + (isDoubled ? quote : ''));
  return withText(
    line,
    (isDoubled ? unescaped.replaceAll(quote + quote, quote) : unescaped).trimEnd(),
  );
}

/** A selection often starts at the first character, and so misses the first line's indentation. */
function realignFirst(lines: Line[]): Line[] {
  const index = lines.findIndex((line) => !isBlank(line));
  const [first, second] = [lines[index], lines.at(index + 1)];
  if (!second || !/^\s*[┌╭]/.test(first?.text ?? '') || !/^\s*│/.test(second.text)) return lines;
  return lines.with(index, withText(first, ' '.repeat(indentOf(second)) + first.text.trimStart()));
}
