import { create } from 'zustand';
import type { Span } from '../../engine/protocol.ts';

/** Where the rest of the page points in query B's editor. */
export const useOtherEditor = create<{ highlight?: Span; jump?: Readonly<{ offset: number }> }>(
  () => ({}),
);
