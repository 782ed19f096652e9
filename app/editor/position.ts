/** Counted from 1, as editors do. */
export interface Position {
  readonly lineNumber: number;
  readonly column: number;
}

/** Reads the text that the engine saw, since an editor's own copy may have other line endings. */
export function positionAt(text: string, offset: number): Position {
  const lineBreak = /\r\n?|\n/g;
  let lineNumber = 1;
  let lineStart = 0;
  while (lineBreak.test(text) && lineBreak.lastIndex <= offset) {
    lineNumber++;
    lineStart = lineBreak.lastIndex;
  }
  return { lineNumber, column: offset - lineStart + 1 };
}

export function offsetAt(text: string, { lineNumber, column }: Position): number {
  const lineBreak = /\r\n?|\n/g;
  for (let line = 1; line < lineNumber; line++) {
    if (!lineBreak.test(text)) return text.length;
  }
  return lineBreak.lastIndex + column - 1;
}
