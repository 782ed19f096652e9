/** How far each real engine has loaded. */
import { create } from 'zustand';
import type { RealEngine } from '../../engine/protocol.ts';

export interface Loading {
  /** The share of its files that has arrived, from 0 to 1. */
  readonly progress: number;
  readonly ready?: boolean;
  /** Known once it has started, and kept after it is stopped. */
  readonly version?: string;
  readonly failure?: string;
}

export const useLoading = create<Record<RealEngine, Loading>>(() => ({
  postgres: { progress: 0 },
  duckdb: { progress: 0 },
  sqlite: { progress: 0 },
}));

export function updateLoading(id: RealEngine, change: Partial<Loading>): void {
  useLoading.setState((state) => ({ [id]: { ...state[id], ...change } }));
}
