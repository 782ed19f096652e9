import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { Span, TableSummary } from '../../engine/protocol.ts';
import { moveCaret } from '../store/caret.ts';
import { defer } from '../store/deferred.ts';
import { usePlayground } from '../store/playground.ts';
import { useShownProof } from '../store/shownProof.ts';
import { HugeSurface } from './HugeSurface.tsx';
import { PlainSurface } from './PlainSurface.tsx';
import styles from './SqlEditor.module.css';
import type { Mark, SurfaceHandle, SurfaceProps } from './surface.ts';

const useMonaco = defer(() => import('./MonacoSurface.tsx'));

/** The most characters that each surface edits without a stall. */
const PLAIN_CAPACITY = 200_000;
const MONACO_CAPACITY = 4_000_000;

const NO_TABLES: readonly TableSummary[] = [];

interface TextEditorProps extends Omit<SurfaceProps, 'ref' | 'tables' | 'session' | 'onCaret'> {
  /** A request to put the caret somewhere. `onJumped`, which must be stable, should clear it. */
  readonly jump?: Readonly<{ offset: number }>;
  readonly onJumped: () => void;
  /** Called once the paste is in the text. */
  readonly onPasted?: (pasted: string) => void;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

/** Adds the place that the solver could not get past, if it is in this text. */
function useMarks({
  name,
  text,
  marks,
}: Pick<SurfaceProps, 'name' | 'text' | 'marks'>): readonly Mark[] {
  const unknown = useShownProof(({ report }) =>
    report?.verdict === 'unknown' ? report : undefined,
  );
  return useMemo(() => {
    if (unknown?.place?.source !== name || unknown.place.text !== text) return marks;
    return [...marks, { span: unknown.place.span, message: unknown.detail, severity: 'warning' }];
  }, [unknown, name, text, marks]);
}

/** Edits SQL on the best surface that has loaded and can hold it. */
export function TextEditor(props: TextEditorProps): ReactNode {
  const { jump, onJumped, onPasted, onKeyDown, ...surfaceProps } = props;
  const { name, text, onChange } = surfaceProps;
  // A lesson's example must not be undone into the exercise.
  const session = usePlayground(
    ({ visit, view }) => `${visit} ${view.lesson?.stage === 'exercise'}`,
  );
  const tables = usePlayground((state) => state.answer?.report.tables ?? NO_TABLES);
  const marks = useMarks(surfaceProps);

  const MonacoSurface = useMonaco().module?.MonacoSurface;
  const capacity = MonacoSurface ? MONACO_CAPACITY : PLAIN_CAPACITY;
  const Surface = text.length > capacity ? HugeSurface : (MonacoSurface ?? PlainSurface);

  const surface = useRef<SurfaceHandle | null>(null);
  const heldCaret = useRef<Span>(undefined);
  /** Hands the caret and the focus from a surface that is going to the one that replaces it. */
  const attach = useCallback((handle: SurfaceHandle | null) => {
    if (!handle) {
      heldCaret.current = surface.current?.hasFocus() ? surface.current.selection() : undefined;
    } else if (heldCaret.current && !handle.hasFocus()) handle.focus(heldCaret.current);
    surface.current = handle;
  }, []);

  useEffect(() => {
    if (!jump) return undefined;
    // A frame later, when the tab that holds the editor has been turned to.
    const frame = requestAnimationFrame(() => {
      surface.current?.focus({ start: jump.offset, end: jump.offset });
      onJumped();
    });
    return () => cancelAnimationFrame(frame);
  }, [jump, onJumped]);

  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData.getData('text/plain');
    // The focus may be in Monaco's find box.
    if (!pasted || !surface.current?.hasFocus()) return;
    if (text.length + pasted.length > capacity) {
      event.preventDefault();
      event.stopPropagation();
      const { start, end } = surface.current.selection();
      onChange(text.slice(0, start) + pasted + text.slice(end));
    }
    setTimeout(() => onPasted?.(pasted));
  }

  return (
    <div
      className={styles.editor}
      data-editor={name}
      data-repeats
      onPasteCapture={onPaste}
      onKeyDownCapture={onKeyDown}
    >
      <Surface
        key={session}
        ref={attach}
        {...surfaceProps}
        session={session}
        marks={marks}
        tables={tables}
        onCaret={(offset) => moveCaret({ editor: props.name, text, offset })}
      />
    </div>
  );
}
