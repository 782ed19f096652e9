import { create } from 'zustand';
import type { Fix } from '../../engine/protocol.ts';
import { editText } from './edits.ts';
import { usePlayground } from './playground.ts';

/** The last fix that was made, and the query before it. */
export const useLastFix = create<{ fix?: Fix; before: string }>(() => ({ before: '' }));

export function applyFix(fix: Fix): void {
  useLastFix.setState({ fix, before: usePlayground.getState().scenario.query });
  editText({ query: fix.query });
}
