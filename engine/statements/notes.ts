/** A dump says the same things hundreds of times. Its notes must not. */
import { noteKey } from '../base/noteKey.ts';
import type { Note } from '../base/notes.ts';
import { groupBy } from '../base/groups.ts';
import { numeral } from '../base/wording.ts';

const MOST_OF_A_TOPIC = 2;

/** Each reading says something of its own, but for that of a type we do not know. */
function topicOf(note: Note): string | Note {
  const isDistinct = note.kind === 'reading' && note.code !== 'unknown-type';
  return isDistinct ? note : `${note.code} ${note.topic}`;
}

/** Where many notes share a topic, the first stands for them all. */
export function summarized(notes: readonly Note[]): Note[] {
  const distinct = [...groupBy(notes, noteKey).values()].map(([first]) => first);
  const groups = groupBy(distinct, topicOf);
  return [...groups.values()].flatMap((group) => {
    if (group.length <= MOST_OF_A_TOPIC) return group;
    const [first] = group;
    return {
      ...first,
      message: `${first.message} (And ${numeral(group.length - 1)} more like it.)`,
    };
  });
}
