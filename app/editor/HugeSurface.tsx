import { useImperativeHandle, useRef, type ReactNode } from 'react';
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

  return (
    <div className={styles.huge}>
      <p className={styles.hugeNote}>
        <span>
          {text.length.toLocaleString('en-US')} characters are too many to edit here. Only the start
          is shown, and all of it runs. Paste to replace it.
        </span>
        <Button size="small" onClick={() => onChange('')}>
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
