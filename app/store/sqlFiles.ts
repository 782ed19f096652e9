/** Opens SQL files as if they had been pasted over the setup. */
import { textOf } from '../ui/textOf.ts';
import { editOptions, editText } from './edits.ts';
import { isEmbedded } from './embedded.ts';
import { forkDraft } from './navigation.ts';
import { splitPaste } from './paste.ts';
import { isInLesson, usePlayground } from './playground.ts';
import { failRun } from './setupLoad.ts';

export function isSqlFile({ name }: File): boolean {
  return /\.(p?g?sql|ddl)$/i.test(name);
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

/** Hand-ins are known by their names. The list of lessons takes them under any name. */
function areForMarking(files: readonly File[]): boolean {
  const { view } = usePlayground.getState();
  const isOnList = view.tab === 'lessons' && !isInLesson(view);
  const isHandIn = (file: File): boolean =>
    isOnList ? !isSqlFile(file) : /\.hand-in\b.*\.json$/i.test(file.name);
  return !isEmbedded && files.some(isHandIn);
}

/** SQL files and hand-ins may be dropped anywhere. Other files are left to the Data panel. */
export function startFileDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  const onDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    if (areForMarking(files)) {
      event.stopPropagation();
      import('./marking.ts').then(({ addForMarking }) => addForMarking(files)).catch(failRun);
    } else if (files.some(isSqlFile)) void openSqlFiles(files.filter(isSqlFile));
  };
  addEventListener('drop', onDrop, { capture: true });
}
