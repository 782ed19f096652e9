import type { Ref } from 'react';
import type { Fix, Span, TableSummary } from '../../engine/protocol.ts';

export interface Mark {
  readonly span: Span;
  readonly message: string;
  readonly severity: 'error' | 'warning' | 'note';
  readonly fixes?: readonly Fix[];
}

export interface SurfaceHandle {
  selection(): Span;
  hasFocus(): boolean;
  focus(selection: Span): void;
}

/** What the text area, Monaco and the view of a huge text have in common. */
export interface SurfaceProps {
  readonly ref: Ref<SurfaceHandle>;
  /** Which of the page's editors it is. */
  readonly name: string;
  /** Undo reaches back only as far as this has stayed the same. */
  readonly session: string;
  /** A rule is SQL within YAML. */
  readonly language?: 'sql' | 'rule';
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
  /** The user moved the caret, other than by typing. */
  readonly onCaret: (offset: number) => void;
  readonly marks: readonly Mark[];
  readonly highlight?: Span;
  readonly tables: readonly TableSummary[];
}
