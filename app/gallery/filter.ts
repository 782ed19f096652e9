import type { BugEntry } from '../../engine/protocol.ts';
import { matchesSearch } from '../ui/matchesSearch.ts';
import { kindLabel } from './wording.ts';

/** An empty text lets everything through. */
export type BugFilter = Readonly<Record<'search' | 'engine' | 'kind', string>>;

export const NO_FILTER: BugFilter = { search: '', engine: '', kind: '' };

function textsOf(bug: BugEntry): string[] {
  const { id, title, engine, report, kind, evidence, story, example } = bug;
  return [id, title, engine, report, kind, kindLabel(kind), evidence, story, example.query];
}

export function filterBugs(bugs: readonly BugEntry[], filter: BugFilter): BugEntry[] {
  return bugs.filter(
    (bug) =>
      (!filter.engine || bug.engine === filter.engine) &&
      (!filter.kind || bug.kind === filter.kind) &&
      matchesSearch(filter.search, textsOf(bug)),
  );
}
