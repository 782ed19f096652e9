import type { BugEntry } from '../../engine/protocol.ts';
import { editOptions } from './edits.ts';
import { exampleOnShow, usePlayground, type PlaygroundState } from './playground.ts';

export function isAnyBugOn({ scenario }: PlaygroundState): boolean {
  return (scenario.options.bugs ?? []).length > 0;
}

export function bugsOn({ gallery, scenario }: PlaygroundState): BugEntry[] {
  return gallery.filter((bug) => scenario.options.bugs?.includes(bug.id));
}

/** The bugs that the page is replaying: those that are on, or else those switched to Fixed. */
export function replayedBugs({ gallery, scenario, view }: PlaygroundState): BugEntry[] {
  const ids = scenario.options.bugs?.length ? scenario.options.bugs : (view.fixed ?? []);
  return gallery.filter((bug) => ids.includes(bug.id));
}

export function switchBug(bug: BugEntry, on: boolean): void {
  const others = bugsOnBesides(bug);
  setBugs(on ? [...others, bug.id] : others, undefined);
}

/** Turns off a bug's whole family. If that leaves no bug on, the Bug/Fixed switch stays offered. */
export function fixBug(bug: BugEntry): void {
  const others = bugsOnBesides(bug);
  setBugs(others, others.length === 0 ? [bugToReplay(bug).id] : undefined);
}

/** The family's bug that the page is about. A suggested fix may well hide it on this data. */
function bugToReplay(last: BugEntry): BugEntry {
  const state = usePlayground.getState();
  const isRelative = ({ family }: BugEntry): boolean =>
    family !== undefined && family === last.family;
  const example = exampleOnShow(state);
  if (example && isRelative(example)) return example;
  if (last.evidence !== 'suggested') return last;
  return state.gallery.find((bug) => isRelative(bug) && bug.evidence !== 'suggested') ?? last;
}

export function switchReplay(to: 'bug' | 'fixed'): void {
  const ids = replayedBugs(usePlayground.getState()).map((bug) => bug.id);
  if (to === 'bug') setBugs(ids, undefined);
  else setBugs([], ids);
}

function bugsOnBesides({ id, family }: BugEntry): string[] {
  return bugsOn(usePlayground.getState())
    .filter((bug) => bug.id !== id && (family === undefined || bug.family !== family))
    .map((bug) => bug.id);
}

function setBugs(bugs: string[], fixed: string[] | undefined): void {
  editOptions({ bugs }, { fixed, step: undefined });
}
