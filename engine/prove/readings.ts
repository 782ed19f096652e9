/** A proof is about plans and a schema. These are the places where they say less than the text. */
import type { Note } from '../base/notes.ts';
import { CONTEST_SIDES, type Contest } from '../judge/judge.ts';
import type { Setup } from '../statements/setup.ts';
import type { Proviso } from './proof.ts';
import type { Obstacle } from './results.ts';

const isOmission = (note: Note): boolean =>
  note.isOmission === true || note.code === 'skipped-sizes';

const departs = (note: Note): boolean =>
  isOmission(note) || note.code === 'type-varies' || note.code === 'materialized-view';

/** Queries that differ only in what was skipped have one plan, so nothing can be claimed of them. */
export function omissionIn(contest: Contest): Obstacle | undefined {
  for (const side of CONTEST_SIDES) {
    const note = contest[side].notes?.find(isOmission);
    if (!note) continue;
    const reason = `The plan does not hold all that was written. ${note.message}`;
    return { reason, place: note.span && { side, span: note.span } };
  }
  return undefined;
}

export function provisosOfReading({ notes }: Setup, { left, right }: Contest): Proviso[] {
  const departures = [notes, left.notes ?? [], right.notes ?? []].flat().filter(departs);
  const byCode = new Map(departures.toReversed().map(({ code, message }) => [code, message]));
  return [...byCode.values()].map((message) => ({
    kind: 'reading',
    message: `This holds for the SQL as it was read. ${message}`,
  }));
}
