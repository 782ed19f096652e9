/** The start of a text on one line, for a label. */
export function excerpt(text: string, length: number): string {
  const start = text.trim().slice(0, length * 4);
  const line = start.replaceAll(/\s+/g, ' ');
  return line.length > length || start.length === length * 4 ? `${line.slice(0, length)}…` : line;
}
