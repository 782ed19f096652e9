/** How far each real engine, and the solver, has loaded. */
import { create } from 'zustand';
import type { RealEngine } from '../../engine/protocol.ts';

export type DownloadId = RealEngine | 'solver';

export interface Loading {
  /** The share of its files that has arrived, from 0 to 1. */
  readonly progress: number;
  readonly ready?: boolean;
  /** Known once it has started, and kept after it is stopped. */
  readonly version?: string;
  readonly failure?: string;
}

export const useLoading = create<Record<DownloadId, Loading>>(() => ({
  postgres: { progress: 0 },
  duckdb: { progress: 0 },
  sqlite: { progress: 0 },
  solver: { progress: 0 },
}));

export function updateLoading(id: DownloadId, change: Partial<Loading>): void {
  useLoading.setState((state) => ({ [id]: { ...state[id], ...change } }));
}
