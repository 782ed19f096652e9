/** Finds the structure of an engine's expression without parsing it. */

const OPENERS = '([{';
const CLOSERS = ')]}';

/** Calls `visit` at each character outside quotes and brackets, and at the outermost brackets. */
function scan(text: string, visit?: (index: number) => void): { depth: number; quoted: boolean } {
  let depth = 0;
  let quote: string | undefined;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (quote) {
      if (character === quote) quote = undefined;
    } else if (character === '"' || character === "'") {
      quote = character;
    } else {
      if (CLOSERS.includes(character)) depth--;
      if (depth === 0) visit?.(i);
      if (OPENERS.includes(character)) depth++;
    }
  }
  return { depth, quoted: quote !== undefined };
}

/** A bracket or a quote is still open at the end. */
export function isUnclosed(text: string): boolean {
  const { depth, quoted } = scan(text);
  return depth > 0 || quoted;
}

/** Splits at each separator that is outside all brackets and quotes. */
export function splitOutside(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  scan(text, (index) => {
    if (index < start || !text.startsWith(separator, index)) return;
    parts.push(text.slice(start, index));
    start = index + separator.length;
  });
  return [...parts, text.slice(start)];
}

/** What the outermost brackets hold: `a[b][c (d)]` gives `b` and `c (d)`. */
export function bracketed(text: string): string[] {
  const groups: string[] = [];
  let start: number | undefined;
  scan(text, (index) => {
    if (OPENERS.includes(text[index])) {
      start = index + 1;
    } else if (CLOSERS.includes(text[index])) {
      groups.push(text.slice(start, index));
      start = undefined;
    }
  });
  return start === undefined ? groups : [...groups, text.slice(start)];
}

/** Takes off each pair of parentheses that encloses the whole text. */
export function withoutParentheses(text: string): string {
  let inner = text;
  while (
    inner.startsWith('(') &&
    inner.endsWith(')') &&
    bracketed(inner)[0] === inner.slice(1, -1)
  ) {
    inner = inner.slice(1, -1);
  }
  return inner;
}

/** Blanks out what is in quotes, so that a user's text is not taken for the plan's own words. */
export function withoutStrings(text: string): string {
  return text.replace(/'[^']*'|"[^"]*"/g, "''");
}
