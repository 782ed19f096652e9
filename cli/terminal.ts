import stringWidth from 'string-width';

/** Control characters in a user's data would be obeyed by the terminal, so they are spelled out. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

export function print(text: string): void {
  console.log(printable(text));
}

/** Text that ends in a line break. A file or a pipe gets it exactly, and a terminal safely. */
export function printFile(text: string): void {
  if (process.stdout.isTTY) print(text.replaceAll('\r\n', '\n').trimEnd());
  else console.log(text.slice(0, -1));
}

export function printError(text: string): void {
  console.error(printable(text));
}

export function indent(text: string, spaces = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, stringWidth(cell))));
  }
  const pad = (cell: string, index: number): string =>
    cell + ' '.repeat(widths[index] - stringWidth(cell));
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
