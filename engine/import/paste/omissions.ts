import type { Span } from '../../base/error.ts';
import type { Note } from '../../base/notes.ts';
import { shortened } from '../../base/wording.ts';

/** Decoration that carries no meaning gets one note, however often it occurs. */
const DECORATION = {
  fence: 'Removed the marks around blocks of code.',
  prompt: 'Removed the shell prompts.',
  status: 'Skipped the status and timing lines that the shell printed.',
  separator: 'Read GO, / or \\G as the end of a statement.',
  colour: 'Removed terminal colour codes.',
  diffMark: 'Removed the marks of a diff.',
  record: 'Kept the SQL of the sqllogictest records, without their expected results.',
  host: 'Took the SQL out of the code or text around it.',
};

/** These are listed one by one, each with its first words. */
const PASSAGES = {
  text: 'Skipped text that is not SQL',
  result: 'Skipped a printed result',
  error: 'Skipped an error message',
  command: 'Skipped a shell command',
  echo: "Skipped the shell's copy of a statement",
  removed: 'Skipped what the diff removes',
  failed: 'Skipped a statement that fails in the pasted text',
  excluded: 'Skipped a statement meant for another engine',
  aside: 'Skipped a query about the server',
  repeated: 'The script is shown twice, so the database starts afresh at',
  afterwards: 'Skipped what comes after the last query',
  earlier: 'Too many queries to offer in so long a script, so the choice starts after',
};

export type Omission = keyof typeof DECORATION | keyof typeof PASSAGES;

const MOST_LISTED = 200;
const EXCERPT_LENGTH = 70;

const isDecoration = (kind: Omission): kind is keyof typeof DECORATION =>
  Object.hasOwn(DECORATION, kind);

/** Keeps account of everything that is taken out of a paste. */
export class Omissions {
  readonly #pasted: string;
  readonly #entries: { kind: Omission; span: Span }[] = [];
  readonly #decorations = new Set<Omission>();

  constructor(pasted: string) {
    this.#pasted = pasted;
  }

  add(kind: Omission, span: Span): void {
    if (this.#decorations.has(kind)) return;
    if (isDecoration(kind)) this.#decorations.add(kind);
    const last = this.#entries.at(-1);
    const adjoinsLast =
      last?.kind === kind &&
      span.start >= last.span.start &&
      span.start - last.span.end <= '\r\n'.length;
    if (adjoinsLast && kind !== 'failed') last.span = { start: last.span.start, end: span.end };
    else this.#entries.push({ kind, span });
  }

  toNotes(): Note[] {
    const entries = this.#entries.toSorted((a, b) => a.span.start - b.span.start);
    const notes = entries.slice(0, MOST_LISTED).map(({ kind, span }) => this.#note(kind, span));
    const unlisted = entries.length - notes.length;
    if (unlisted > 0) {
      const message = `Skipped ${unlisted} more passages of such kinds.`;
      notes.push({ kind: 'skipped', code: 'paste-more', data: [unlisted], message });
    }
    return notes;
  }

  #note(kind: Omission, span: Span): Note {
    const { start, end } = span;
    const note = { kind: 'skipped', code: `paste-${kind}`, data: [], span } as const;
    if (isDecoration(kind)) return { ...note, message: DECORATION[kind] };
    const opening = this.#pasted.slice(start, Math.min(end, start + 2000));
    const words = opening.replace(/[+|-]?(?:-{3,}[+|]?)+|[\u2500-\u257F]+|\s+/g, ' ');
    const text = words.replace(/ +/g, ' ').trim();
    const excerpt = shortened(text, EXCERPT_LENGTH);
    if (excerpt === '') return { ...note, message: `${PASSAGES[kind]}.` };
    return { ...note, data: [excerpt], message: `${PASSAGES[kind]}: “${excerpt}”.` };
  }
}
