import { useCallback, useMemo, type KeyboardEvent, type ReactNode } from 'react';
import { editText } from '../store/edits.ts';
import { canUndoSplit, splitPaste, undoSplit } from '../store/paste.ts';
import { awaitsQuery, usePlayground, type ScriptPart } from '../store/playground.ts';
import { endJump } from '../store/pointing.ts';
import { useWhy } from '../store/why.ts';
import { marksOf } from './marks.ts';
import { TextEditor } from './TextEditor.tsx';

const WORDING = {
  query: { label: 'Query', placeholder: 'Write a query, or paste a whole script' },
  setup: { label: 'Setup SQL', placeholder: 'CREATE TABLE and INSERT statements' },
};

/** The editor of the scenario's query or setup. */
export function SqlEditor({ source, label }: { source: ScriptPart; label?: string }): ReactNode {
  const text = usePlayground((state) => state.scenario[source]);
  const isDraft = usePlayground(({ origin }) => origin?.kind === 'draft');

  // Warnings and run-time errors would give hidden results away.
  const answer = usePlayground(({ answer: latest, view }) =>
    view.hidden && latest?.report.verdict !== 'error' ? undefined : latest,
  );
  const highlight = usePlayground((state) => (source === 'query' ? state.highlight : undefined));
  const jump = usePlayground((state) => (state.jump?.source === source ? state.jump : undefined));

  // Spans point into the text that was run, so they are dropped while the text is ahead of it.
  const report =
    answer?.scenario[source] === text && !awaitsQuery(answer) ? answer.report : undefined;
  // A warning's fix is often the answer.
  const isHomework = usePlayground(({ view }) => view.homework !== undefined);
  const warnings = useWhy(({ warned }) =>
    source === 'query' && !isHomework && warned?.answer === answer ? warned?.warnings : undefined,
  );
  const marks = useMemo(
    () => (report ? marksOf(report, source, warnings) : []),
    [report, source, warnings],
  );
  const onChange = useCallback((edited: string) => editText({ [source]: edited }), [source]);

  /** A split changes both editors, so neither can undo it alone. */
  function onKeyDown(event: KeyboardEvent): void {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
    const state = usePlayground.getState();
    if (!isUndo || state.split?.source !== source || !canUndoSplit(state)) return;
    event.preventDefault();
    event.stopPropagation();
    undoSplit();
  }

  return (
    <TextEditor
      name={source}
      {...WORDING[source]}
      {...(label && { label })}
      text={text}
      onChange={onChange}
      marks={marks}
      highlight={highlight}
      jump={jump}
      onJumped={endJump}
      onPasted={(pasted) => void splitPaste(source, pasted, { text, isDraft })}
      onKeyDown={onKeyDown}
    />
  );
}
