/** Opens SQL files as if they had been pasted over the setup. */
import { editOptions, editText } from './edits.ts';
import { forkDraft } from './navigation.ts';
import { splitPaste } from './paste.ts';
import { usePlayground } from './playground.ts';
import { failRun } from './setupLoad.ts';

export function isSqlFile({ name }: File): boolean {
  return /\.(p?g?sql|ddl)$/i.test(name);
}

async function textOf(file: File): Promise<string> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-browser.js');
  return legacyHookDecode(await file.arrayBuffer());
}

/** Several files are migrations, in the order of their names. What was on show stays a draft. */
export async function openSqlFiles(files: readonly File[]): Promise<void> {
  const ordered = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  try {
    const texts = await Promise.all(ordered.map(textOf));
    const setup = texts.reduce((all, text) => `${all}${/;\s*$/.test(all) ? '' : '\n;'}\n${text}`);
    const { scenario, origin } = usePlayground.getState();
    forkDraft();
    editText({ setup });
    // An example's bug has no business in the user's own schema.
    if (origin?.kind === 'link') editOptions({ bugs: undefined }, { fixed: undefined });
    await splitPaste('setup', setup, { text: scenario.setup, isDraft: false });
  } catch (error) {
    failRun(error);
  }
}

/** SQL files may be dropped anywhere. Other files are left to the Data panel. */
export function startFileDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  const onDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    if (files.some(isSqlFile)) void openSqlFiles(files.filter(isSqlFile));
  };
  addEventListener('drop', onDrop, { capture: true });
}
