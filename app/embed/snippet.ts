const ESCAPES = new Map([
  ['&', '&amp;'],
  ['"', '&quot;'],
]);

/** The HTML that shows `address` in another page. */
export function snippetFor(address: string): string {
  const source = address.replaceAll(/[&"]/g, (character) => ESCAPES.get(character)!);
  return `<iframe title="nullscope SQL playground" width="100%" height="560" loading="lazy" style="border: 1px solid #8886; border-radius: 8px" src="${source}"></iframe>`;
}
