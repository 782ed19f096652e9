/** A dump says the same things hundreds of times. Its notes must not. */
import type { Note } from '../base/error.ts';
import { groupBy } from '../base/groups.ts';
import { numeral } from '../base/wording.ts';

const MOST_OF_A_TOPIC = 2;

/** Where many notes share a topic, the first stands for them all. */
export function summarized(notes: readonly Note[]): Note[] {
  const distinct = [...groupBy(notes, ({ message }) => message).values()].map(([first]) => first);
  const groups = groupBy(distinct, (note) => note.topic ?? note);
  return [...groups.values()].flatMap((group) => {
    const plain = group.map(({ kind, message, span }) => ({ kind, message, span }));
    if (plain.length <= MOST_OF_A_TOPIC) return plain;
    const [first] = plain;
    return {
      ...first,
      message: `${first.message} (And ${numeral(plain.length - 1)} more like it.)`,
    };
  });
}
