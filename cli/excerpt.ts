import stringWidth from 'string-width';
import type { Span } from '../engine/base/error.ts';
import { shortened } from '../engine/base/wording.ts';
import { findInPaste } from '../engine/import/paste/index.ts';
import type { Problem } from '../engine/workbench/report.ts';
import { printable } from './terminal.ts';

const CONTEXT = 60;

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Both are counted from 1. */
export function positionOf(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** The line that a span starts in, with carets under the span. */
export function excerpt(text: string, span: Span): string {
  const { line, column } = positionOf(text, span.start);
  const shownBefore = Math.min(column - 1, CONTEXT);
  const before =
    (shownBefore < column - 1 ? '…' : '') + text.slice(span.start - shownBefore, span.start);
  const [rest] = text.slice(span.start, span.start + CONTEXT + 1).split(/[\r\n]/, 1);
  const after = shortened(rest, CONTEXT);

  const shown = (part: string): string => printable(part).replaceAll('\t', ' ');
  const carets = Math.max(1, stringWidth(shown(after.slice(0, span.end - span.start))));
  const margin = ' '.repeat(String(line).length);
  return [
    `${line} | ${shown(before + after)}`,
    `${margin} | ${' '.repeat(stringWidth(shown(before)))}${'^'.repeat(carets)}`,
  ].join('\n');
}

export type NamedText = Readonly<{ name: string; text: string }>;

/** As in `orders.sql:3:14`. */
export function placeIn({ name, text }: NamedText, span: Span | undefined): string {
  if (!span) return name;
  const { line, column } = positionOf(text, span.start);
  return `${name}:${line}:${column}`;
}

/** A message as compilers print one: its file, line and column, then the text that it is about. */
export function describeInFile(file: NamedText, message: string, span: Span | undefined): string {
  return `${placeIn(file, span)}: ${message}${span ? `\n${excerpt(file.text, span)}` : ''}`;
}

/** The span counts from the start of the setup or the query, as they were taken from the file. */
export function describeInScript(
  script: NamedText,
  { source, message, span }: Pick<Problem, 'source' | 'message' | 'span'>,
): string {
  return describeInFile(script, message, span && findInPaste(script.text, source, span));
}
