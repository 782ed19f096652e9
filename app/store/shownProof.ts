/** What the proof on the screen tells the rest of the page. */
import { create } from 'zustand';
import type { ProofReport } from '../../engine/protocol.ts';

export const useShownProof = create<{ report?: ProofReport }>(() => ({}));

/** Gives the way to take it back. */
export function showProof(report: ProofReport | undefined): () => void {
  useShownProof.setState({ report });
  return () => useShownProof.setState({ report: undefined });
}
