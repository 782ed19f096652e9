/** Where the rest of the page points in the editors of the query and the setup. */
import type { Span } from '../../engine/protocol.ts';
import { usePlayground, type ScriptPart } from './playground.ts';

export function highlightQuery(highlight: Span | undefined): void {
  usePlayground.setState({ highlight });
}

export function jumpTo(source: ScriptPart, offset: number): void {
  usePlayground.setState({ jump: { source, offset } });
}

export function endJump(): void {
  usePlayground.setState({ jump: undefined });
}
