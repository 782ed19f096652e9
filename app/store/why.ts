/** What the user is asking about, and what the answer points at. */
import { create } from 'zustand';
import type { Lead, NodePlace, Question, TableCell, Warning } from '../../engine/protocol.ts';
import type { Answer } from './playground.ts';

export type InspectorTab = 'results' | 'node' | 'iterations';

export interface WhyState {
  readonly tab: InspectorTab;
  /** Absent until the user picks a row. */
  readonly question?: Question;
  readonly node?: NodePlace;
  /** Both plans agree, and rows were lost to UNKNOWN. It outlasts an error, as results do. */
  readonly lead?: Lead & Readonly<{ answer: Answer }>;
  /** They come after the verdict, so they may be those of the answer before. */
  readonly warned?: Readonly<{ answer: Answer; warnings: readonly Warning[] }>;
  /** The stored NULLs that the explanation on show leads to. */
  readonly cells: readonly TableCell[];
  /** A request to put the grid's cursor on a cell. */
  readonly sought?: TableCell;
}

export const useWhy = create<WhyState>(() => ({ tab: 'results', cells: [] }));

export function askWhy(question: Question | undefined): void {
  useWhy.setState({ question, tab: 'results' });
}

export function selectNode(node: NodePlace | undefined): void {
  useWhy.setState(({ tab }) => ({ node, tab: node ? 'node' : tab === 'node' ? 'results' : tab }));
}

export function selectInspectorTab(tab: InspectorTab): void {
  useWhy.setState({ tab });
}

export function markCells(cells: readonly TableCell[]): void {
  useWhy.setState({ cells });
}

/** Asking twice for one cell goes to it twice. `undefined` ends the request. */
export function seekCell(cell: TableCell | undefined): void {
  useWhy.setState({ sought: cell && { ...cell } });
}
