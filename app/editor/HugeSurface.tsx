import { useImperativeHandle, useRef, type ReactNode } from 'react';
import { forkDraft } from '../store/navigation.ts';
import { Button } from '../ui/Button.tsx';
import styles from './SqlEditor.module.css';
import type { SurfaceProps } from './surface.ts';

const SHOWN_CHARACTERS = 4000;

/** Shows the start of a text that an editor would choke on. A paste replaces the whole of it. */
export function HugeSurface({ ref, label, text, onChange }: SurfaceProps): ReactNode {
  const areaRef = useRef<HTMLTextAreaElement>(null);

  useImperativeHandle(
    ref,
    () => ({
      selection: () => ({ start: 0, end: text.length }),
      hasFocus: () => document.activeElement === areaRef.current,
      focus: () => areaRef.current?.focus(),
    }),
    [text],
  );

  /** There is no undo here, so the text stays behind in its draft. */
  function clear(): void {
    forkDraft();
    onChange('');
  }

  return (
    <div className={styles.huge}>
      <p className={styles.hugeNote}>
        <span>
          {text.length.toLocaleString('en-US')} characters are too many to edit here. Only the start
          is shown, and all of it runs. Paste to replace it.
        </span>
        <Button size="small" onClick={clear}>
          Clear
        </Button>
      </p>
      <textarea
        ref={areaRef}
        className={styles.plain}
        aria-label={label}
        value={`${text.slice(0, SHOWN_CHARACTERS)}…`}
        readOnly
      />
    </div>
  );
}
