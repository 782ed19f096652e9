/** UTF-8, unless a byte order mark says otherwise. */
export async function textOf(file: File): Promise<string> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-browser.js');
  return legacyHookDecode(await file.arrayBuffer());
}
