import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ReactNode,
} from 'react';
import type { Span } from '../../engine/protocol.ts';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { isEmbedded } from '../store/embedded.ts';
import { useProjector } from '../store/projector.ts';
import { LANGUAGE, monaco } from './monaco.ts';
import { offerCompletions } from './monacoCompletion.ts';
import { offerFixes } from './monacoFixes.ts';
import { leaveSwipesToPage } from './monacoTouch.ts';
import { offsetAt, positionAt } from './position.ts';
import styles from './SqlEditor.module.css';
import type { SurfaceProps } from './surface.ts';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  // A multiple of the font's size.
  lineHeight: 21 / 13,
  tabSize: 2,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 14,
  padding: { bottom: 8 },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  minimap: { enabled: false },
  folding: false,
  guides: { indentation: false },
  renderLineHighlight: 'none',
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, alwaysConsumeMouseWheel: false },
  fixedOverflowWidgets: true,
  // What is typed is what appears, and Tab leaves the editor as it does any other field.
  autoClosingBrackets: 'never',
  acceptSuggestionOnEnter: 'off',
  tabFocusMode: true,
  wordBasedSuggestions: 'off',
  unusualLineTerminators: 'off',
  // Browser extensions, phones and assistive tools all know a text area.
  editContext: false,
};

/** A model holds the undo history, so it outlives its editor, which a new layout makes anew. */
const models = new Map<string, Readonly<{ session: string; model: monaco.editor.ITextModel }>>();

function modelFor(
  name: string,
  session: string,
  text: string,
  language: string,
): monaco.editor.ITextModel {
  const kept = models.get(name);
  if (kept?.session === session) return kept.model;
  kept?.model.dispose();
  const model = monaco.editor.createModel(text, language);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  models.set(name, { session, model });
  return model;
}

function rangeOf(text: string, { start, end }: Span): monaco.Range {
  return monaco.Range.fromPositions(positionAt(text, start), positionAt(text, end));
}

export function MonacoSurface(props: SurfaceProps): ReactNode {
  const {
    ref,
    name,
    session,
    language = LANGUAGE,
    label,
    placeholder,
    text,
    onChange,
    onCaret,
    marks,
    highlight,
    tables,
  } = props;
  const hostRef = useRef<HTMLDivElement>(null);
  const editorRef = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  /** The text that the model holds, but for its line endings. */
  const shownText = useRef(text);

  useLayoutEffect(() => {
    const host = hostRef.current!;
    const model = modelFor(name, session, shownText.current, language);
    // The text may have changed while no editor showed it.
    if (model.getValue() !== shownText.current.replaceAll(/\r\n?/g, '\n')) {
      shownText.current = model.getValue();
    }
    const fontFamily = getComputedStyle(host).getPropertyValue('--font-mono');
    const settings = { ...OPTIONS, model, fontFamily, placeholder, ariaLabel: label };
    editorRef.current = monaco.editor.create(host, settings);
  }, [name, session, language, label, placeholder]);

  // A layout that lets the editor grow reads this.
  useEffect(() => {
    const editor = editorRef.current!;
    const { style } = hostRef.current!.parentElement!;
    const tell = (): void => style.setProperty('--text-height', `${editor.getContentHeight()}px`);
    tell();
    const listener = editor.onDidContentSizeChange(tell);
    return () => listener.dispose();
  }, [label, placeholder]);

  const isNarrow = useIsNarrow();
  useEffect(() => {
    const editor = editorRef.current!;
    return leaveSwipesToPage(editor, () => editor.hasTextFocus() || !(isNarrow || isEmbedded));
  }, [isNarrow, label, placeholder]);

  const isProjector = useProjector();
  useLayoutEffect(() => {
    const size = getComputedStyle(hostRef.current!).getPropertyValue('--text-md');
    editorRef.current!.updateOptions({ fontSize: Number.parseFloat(size) });
  }, [isProjector, label, placeholder]);

  // Later than the layout effects, so that the caret can still be read as the editor goes.
  useEffect(() => {
    const editor = editorRef.current!;
    return () => editor.dispose();
  }, [name, session, label, placeholder]);

  useLayoutEffect(() => {
    const editor = editorRef.current!;
    // An edit, unlike setValue, can be undone. It comes before the listener, which must not hear it.
    if (text !== shownText.current) {
      shownText.current = text;
      editor.pushUndoStop();
      editor.executeEdits(null, [{ range: editor.getModel()!.getFullModelRange(), text }]);
      editor.pushUndoStop();
      editor.setPosition(positionAt(text, text.length));
    }
    const listener = editor.onDidChangeModelContent(() => {
      shownText.current = editor.getValue();
      onChange(shownText.current);
    });
    return () => listener.dispose();
  }, [text, onChange]);

  const reportCaret = useEffectEvent(onCaret);
  useEffect(() => {
    const listener = editorRef.current!.onDidChangeCursorPosition(({ position, reason }) => {
      if (reason === monaco.editor.CursorChangeReason.Explicit) {
        reportCaret(offsetAt(shownText.current, position));
      }
    });
    return () => listener.dispose();
  }, [name, session, label, placeholder]);

  useImperativeHandle(ref, () => {
    const editor = editorRef.current!;
    return {
      selection: () => {
        const range = editor.getSelection()!;
        const start = offsetAt(shownText.current, range.getStartPosition());
        return { start, end: offsetAt(shownText.current, range.getEndPosition()) };
      },
      hasFocus: () => editor.hasTextFocus(),
      focus: (selection) => {
        const range = rangeOf(shownText.current, selection);
        editor.layout();
        editor.setSelection(range);
        editor.revealRangeInCenterIfOutsideViewport(range);
        editor.focus();
      },
    };
  }, []);

  useEffect(() => {
    const { Error, Warning, Info } = monaco.MarkerSeverity;
    const model = editorRef.current!.getModel()!;
    const markers = marks.map(({ span, message, severity }) => ({
      ...rangeOf(shownText.current, span).toJSON(),
      message,
      severity: { error: Error, warning: Warning, note: Info }[severity],
    }));
    monaco.editor.setModelMarkers(model, 'nullscope', markers);
    const fixes = offerFixes(editorRef.current!, shownText.current, marks);
    return () => fixes?.dispose();
  }, [marks]);

  useEffect(() => {
    if (!highlight) return undefined;
    const editor = editorRef.current!;
    const range = rangeOf(shownText.current, highlight);
    const options = { className: styles.highlight };
    const decorations = editor.createDecorationsCollection([{ range, options }]);
    editor.revealRangeInCenterIfOutsideViewport(range);
    return () => decorations.clear();
  }, [highlight]);

  useEffect(() => {
    const completions = offerCompletions(editorRef.current!.getModel()!, tables);
    return () => completions.dispose();
  }, [tables]);

  return <div ref={hostRef} className={styles.monaco} />;
}
