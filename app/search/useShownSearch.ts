/** The search that the view asks for. */
import { useMemo } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { usePlayground } from '../store/playground.ts';
import { useSearch, type SearchState } from './useSearch.ts';

/** A count, not a time, so that a link finds the same on every machine. */
const USUAL_DATABASES = 20_000;

export interface SearchSubject {
  readonly scenario: Scenario;
  /** The second query. Without it, the scenario's query is held against its optimized plan. */
  readonly other?: string;
  /** On the scenario's own rows. */
  readonly verdict: 'same' | 'different' | 'inconclusive';
}

export interface ShownSearch extends SearchState {
  readonly effort: number;
  /** The most databases to try. */
  readonly limit: number;
  readonly shrinksOwnData: boolean;
}

export function useShownSearch({ scenario, other, verdict }: SearchSubject): ShownSearch {
  const { effort = 1, shrinks = false } = usePlayground(({ view }) => view.search) ?? {};
  const shrinksOwnData = shrinks && verdict === 'different';
  const request = useMemo(
    () => ({ scenario, other, shrinksOwnData }),
    [scenario, other, shrinksOwnData],
  );
  const limit = USUAL_DATABASES * effort;
  return { ...useSearch(request, limit), effort, limit, shrinksOwnData };
}

/** It is at rest, or has gone on past the usual effort, without a counterexample. */
export function hasFoundNothing({ status, report }: SearchState): boolean {
  if (report?.counterexample) return false;
  return status !== 'running' || (report?.tried ?? 0) >= USUAL_DATABASES;
}
