import { useImperativeHandle, useRef, type ReactNode } from 'react';
import { offsetAt, positionAt } from './position.ts';
import styles from './SqlEditor.module.css';
import type { SurfaceProps } from './surface.ts';

/** Serves until Monaco arrives, and for good if it never does. */
export function PlainSurface(props: SurfaceProps): ReactNode {
  const { ref, label, placeholder, text, onChange, onCaret } = props;
  const areaRef = useRef<HTMLTextAreaElement>(null);

  useImperativeHandle(ref, () => {
    const area = areaRef.current!;
    // A text area's value has only \n for line ends, so its offsets may differ from the text's.
    const toText = (offset: number): number => offsetAt(text, positionAt(area.value, offset));
    const toArea = (offset: number): number => offsetAt(area.value, positionAt(text, offset));
    return {
      selection: () => ({ start: toText(area.selectionStart), end: toText(area.selectionEnd) }),
      hasFocus: () => document.activeElement === area,
      focus: ({ start, end }) => {
        area.setSelectionRange(toArea(start), toArea(end));
        area.focus();
      },
    };
  }, [text]);

  return (
    <textarea
      ref={areaRef}
      className={styles.plain}
      aria-label={label}
      placeholder={placeholder}
      value={text}
      onChange={(event) => onChange(event.target.value)}
      onClick={({ currentTarget: { value, selectionStart } }) =>
        onCaret(offsetAt(text, positionAt(value, selectionStart)))
      }
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
    />
  );
}
