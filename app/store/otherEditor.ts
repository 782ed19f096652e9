import { create } from 'zustand';
import type { Span } from '../../engine/protocol.ts';

/** Where the rest of the page points in query B's editor. */
export const useOtherEditor = create<{ highlight?: Span; jump?: Readonly<{ offset: number }> }>(
  () => ({}),
);

export function highlightOtherQuery(highlight: Span | undefined): void {
  useOtherEditor.setState({ highlight });
}

export function jumpInOtherQuery(offset: number): void {
  useOtherEditor.setState({ jump: { offset } });
}

export function endOtherJump(): void {
  useOtherEditor.setState({ jump: undefined });
}
