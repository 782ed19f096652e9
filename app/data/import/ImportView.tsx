import { useRef, type ClipboardEvent, type ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import type { SetupEdits } from '../useSetupEdits.ts';
import styles from './Import.module.css';
import { ImportForm } from './ImportForm.tsx';

/** A text area stalls on more than this. */
const MOST_CHARACTERS_SHOWN = 200_000;

interface ImportViewProps {
  /** Empty text for nothing yet. */
  readonly source: string | File;
  readonly onSource: (source: string | File) => void;
  readonly edits: SetupEdits;
  readonly onDone: (table: string) => void;
}

export default function ImportView({
  source,
  onSource,
  edits,
  onDone,
}: ImportViewProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const isEditable = typeof source === 'string' && source.length <= MOST_CHARACTERS_SHOWN;

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text/plain');
    if (text.length <= MOST_CHARACTERS_SHOWN) return;
    event.preventDefault();
    onSource(text);
  }

  return (
    <div className={styles.import} data-empty={source === ''}>
      {isEditable && (
        <textarea
          className={styles.paste}
          aria-label="Table to import"
          placeholder="Paste CSV, cells from a spreadsheet, or a table that a database shell printed."
          value={source}
          wrap={source === '' ? 'soft' : 'off'}
          spellCheck={false}
          onChange={(event) => onSource(event.target.value)}
          onPaste={onPaste}
        />
      )}
      <div className={styles.line}>
        {!isEditable && (
          <strong className={styles.file}>
            {typeof source === 'string' ? 'Pasted text' : source.name}
          </strong>
        )}
        <Button size="small" onClick={() => picker.current?.click()}>
          Choose a file…
        </Button>
        {source === '' ? (
          <span>or drop one here. It stays in your browser.</span>
        ) : (
          <Button variant="quiet" size="small" onClick={() => onSource('')}>
            Clear
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            const file = target.files?.item(0);
            if (file) onSource(file);
            // Or choosing the same file again, once mended, would do nothing.
            target.value = '';
          }}
        />
      </div>
      {source !== '' && (
        <ImportForm key={keyOf(source)} source={source} edits={edits} onDone={onDone} />
      )}
    </div>
  );
}

/** Choices hold while pasted text is being mended, but not for another table. */
function keyOf(source: string | File): string {
  return typeof source === 'string'
    ? source.split('\n', 1)[0]
    : `${source.name} ${source.lastModified}`;
}
