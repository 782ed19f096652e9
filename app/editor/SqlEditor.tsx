import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { TableSummary } from '../../engine/database/report.ts';
import type { Span } from '../../engine/values/error.ts';
import { defer } from '../store/deferred.ts';
import { editText } from '../store/edits.ts';
import { isSplitUntouched, splitPaste, undoSplit } from '../store/paste.ts';
import { awaitsQuery, usePlayground, type Source } from '../store/playground.ts';
import { HugeSurface } from './HugeSurface.tsx';
import { marksOf } from './marks.ts';
import { PlainSurface } from './PlainSurface.tsx';
import styles from './SqlEditor.module.css';
import type { SurfaceHandle } from './surface.ts';

const useMonaco = defer(() => import('./MonacoSurface.tsx'));

const WORDING = {
  query: { label: 'Query', placeholder: 'Write a query, or paste a whole script' },
  setup: { label: 'Setup SQL', placeholder: 'CREATE TABLE and INSERT statements' },
};

/** The most characters that each surface edits without a stall. */
const PLAIN_CAPACITY = 200_000;
const MONACO_CAPACITY = 4_000_000;

const NO_TABLES: readonly TableSummary[] = [];

export function SqlEditor({ source }: { source: Source }): ReactNode {
  const text = usePlayground((state) => state.scenario[source]);
  const visit = usePlayground((state) => state.visit);
  const answer = usePlayground((state) => state.answer);
  const highlight = usePlayground((state) => (source === 'query' ? state.highlight : undefined));
  const jump = usePlayground((state) => (state.jump?.source === source ? state.jump : undefined));

  const MonacoSurface = useMonaco().module?.MonacoSurface;
  const capacity = MonacoSurface ? MONACO_CAPACITY : PLAIN_CAPACITY;
  const Surface = text.length > capacity ? HugeSurface : (MonacoSurface ?? PlainSurface);

  // Spans point into the text that was run, so they are dropped while the text is ahead of it.
  const report =
    answer?.scenario[source] === text && !awaitsQuery(answer) ? answer.report : undefined;
  const marks = useMemo(() => (report ? marksOf(report, source) : []), [report, source]);
  const onChange = useCallback((edited: string) => editText({ [source]: edited }), [source]);

  const surface = useRef<SurfaceHandle | null>(null);
  const heldCaret = useRef<Span>(undefined);
  /** Hands the caret and the focus from a surface that is going to the one that replaces it. */
  const attach = useCallback((handle: SurfaceHandle | null) => {
    if (!handle)
      heldCaret.current = surface.current?.hasFocus() ? surface.current.selection() : undefined;
    else if (heldCaret.current && !handle.hasFocus()) handle.focus(heldCaret.current);
    surface.current = handle;
  }, []);

  useEffect(() => {
    if (!jump) return undefined;
    // A frame later, when the tab that holds the editor has been turned to.
    const frame = requestAnimationFrame(() => {
      surface.current?.focus({ start: jump.offset, end: jump.offset });
      usePlayground.setState({ jump: undefined });
    });
    return () => cancelAnimationFrame(frame);
  }, [jump]);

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
    setTimeout(() => void splitPaste(source, pasted, text));
  }

  /** A split changes both editors, so neither can undo it alone. */
  function onKeyDown(event: KeyboardEvent): void {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
    if (!isUndo || !isSplitUntouched(source)) return;
    event.preventDefault();
    event.stopPropagation();
    undoSplit();
  }

  return (
    <div
      className={styles.editor}
      data-editor={source}
      onPasteCapture={onPaste}
      onKeyDownCapture={onKeyDown}
    >
      <Surface
        key={visit}
        ref={attach}
        {...WORDING[source]}
        text={text}
        onChange={onChange}
        marks={marks}
        highlight={highlight}
        tables={answer?.report.tables ?? NO_TABLES}
      />
    </div>
  );
}
