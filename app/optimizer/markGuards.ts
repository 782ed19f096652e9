/** The guards that the bucketed semi join can run under: the gallery's faulty ones, and ours. */
import type { BugEntry } from '../../engine/protocol.ts';
import type { PlaygroundState } from '../store/playground.ts';

interface MarkGuard {
  readonly value: string;
  readonly label: string;
  readonly meaning: string;
  /** The bug that puts it in. */
  readonly bug?: BugEntry;
}

const SOUND: MarkGuard = {
  value: '',
  label: 'Sound',
  meaning: 'Only if neither key can be NULL, or only TRUE matters. This guard is our own.',
};

export function markGuardsOf(gallery: readonly BugEntry[]): MarkGuard[] {
  const faulty = gallery.flatMap((bug) =>
    bug.markGuard ? [{ ...bug.markGuard, value: bug.id, bug }] : [],
  );
  return [...faulty, SOUND];
}

/** The `value` of the guard in force. A guard that is switched off is a guard that is dropped. */
export function markGuardInForce({ gallery, scenario }: PlaygroundState): string {
  const { bugs = [], disabledGuards = [] } = scenario.options;
  const faulty = gallery.filter((bug) => bug.markGuard);
  const likeSwitchedOff = faulty.find(({ changedGuards }) =>
    changedGuards.some(({ key, change }) => change === 'dropped' && disabledGuards.includes(key)),
  );
  return (likeSwitchedOff ?? faulty.findLast(({ id }) => bugs.includes(id)))?.id ?? SOUND.value;
}
