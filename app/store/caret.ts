/** Where the user last put the caret in a query. The plan selects the operator that is there. */
import { create } from 'zustand';

export interface Caret {
  readonly editor: string;
  /** The text that `offset` points into. */
  readonly text: string;
  readonly offset: number;
}

export const useCaret = create<{ caret?: Caret }>(() => ({}));

export function moveCaret(caret: Caret): void {
  useCaret.setState({ caret });
}
