import type { Note } from './notes.ts';

/** Equal for notes that say the same, wherever they stand. Apart from the sentences, which the page need not load. */
export function noteKey({ code, data }: Note): string {
  return JSON.stringify([code, data]);
}
