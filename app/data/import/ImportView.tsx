import type { ClipboardEvent, ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { FileButton } from '../../ui/FileButton.tsx';
import styles from './Import.module.css';

/** A text area stalls on more than this. */
const MOST_CHARACTERS_SHOWN = 200_000;

interface ImportViewProps {
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly onImport: (source: string | File) => void;
}

/** Takes a paste or a file. What is pasted stays here, to be mended if it cannot be read. */
export function ImportView({ text, onChange, onImport }: ImportViewProps): ReactNode {
  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const pasted = event.clipboardData.getData('text/plain');
    const { selectionStart, selectionEnd } = event.currentTarget;
    const isWholeTable = selectionEnd - selectionStart === text.length && /[\r\n]/.test(pasted);
    const fits = pasted.length <= MOST_CHARACTERS_SHOWN;
    if (fits && !isWholeTable) return;
    event.preventDefault();
    if (fits) onChange(pasted);
    onImport(pasted);
  }

  return (
    <div className={styles.import}>
      <textarea
        className={styles.paste}
        aria-label="Table to import"
        placeholder="Paste CSV, cells from a spreadsheet, or a table that a database shell printed. Or drop a CSV file or a .sql dump here."
        value={text}
        wrap={text === '' ? 'soft' : 'off'}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onPaste={onPaste}
      />
      <div className={styles.actions}>
        <FileButton size="small" onFiles={([file]) => onImport(file)}>
          Choose a file…
        </FileButton>
        <Button
          variant="primary"
          size="small"
          disabled={text === ''}
          onClick={() => onImport(text)}
        >
          Preview
        </Button>
      </div>
    </div>
  );
}
