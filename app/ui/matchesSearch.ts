/** Whether each word of the search occurs in one of the texts, whatever its case. */
export function matchesSearch(search: string, texts: readonly string[]): boolean {
  const whole = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => whole.includes(word));
}
