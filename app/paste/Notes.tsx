import type { ReactNode } from 'react';
import { noteKey } from '../../engine/base/noteKey.ts';
import type { Note } from '../../engine/protocol.ts';
import { usePlayground, type ScriptPart } from '../store/playground.ts';
import { excerpt } from '../ui/excerpt.ts';
import styles from './Notes.module.css';

/** Notes that say the same thing, with the text of the first unless they quote it. */
interface NoteGroup extends Note {
  readonly sample?: string;
  count: number;
}

const MOST_GROUPS = 200;
/** A dump has more, and they would stand in the way of every query. */
const MOST_GROUPS_OPEN = 8;
/** What any paste from a shell loses, and nobody misses. */
const ROUTINE = new Set(
  ['fence', 'prompt', 'status', 'colour', 'result'].map((kind) => `paste-${kind}`),
);
const LABELS = { skipped: 'Skipped', reading: 'Reading' };

/** What was skipped and how ambiguous text was read, both in the paste and in the run. */
export function Notes(): ReactNode {
  const answer = usePlayground((state) => state.answer);
  const split = usePlayground((state) => state.split);
  const notesOn = (source: ScriptPart): { note: Note; text: string }[] =>
    answer?.report.notes
      .filter((note) => note.source === source)
      .map((note) => ({ note, text: answer.scenario[source] })) ?? [];
  const groups = groupNotes([
    ...notesOn('query'),
    ...notesOn('setup'),
    ...(split?.notes.map((note) => ({ note, text: split.raw })) ?? []),
  ]);
  if (groups.length === 0) return null;

  const isAboutQuery = answer?.report.notes.some(({ source }) => source === 'query');
  const isNews = groups.length <= MOST_GROUPS_OPEN && groups.some(({ code }) => !ROUTINE.has(code));
  return (
    <details className={styles.notes} open={isAboutQuery || isNews}>
      <summary>What was skipped, and how the SQL was read ({groups.length})</summary>
      <ul aria-label="Notes" tabIndex={0}>
        {groups.slice(0, MOST_GROUPS).map(({ kind, message, sample, count }) => (
          <li key={message}>
            <span className={styles[kind]}>{LABELS[kind]}</span>
            <span>
              {message} {sample && <code>{sample}</code>} {count > 1 && `(${count} times)`}
            </span>
          </li>
        ))}
        {groups.length > MOST_GROUPS && <li>And {groups.length - MOST_GROUPS} more.</li>}
      </ul>
    </details>
  );
}

/** Readings come first, since they bear on the answer. */
function groupNotes(notes: readonly { note: Note; text: string }[]): NoteGroup[] {
  const groups = new Map<string, NoteGroup>();
  for (const { note, text } of notes) {
    const group = groups.get(noteKey(note));
    if (group) {
      group.count++;
    } else {
      groups.set(noteKey(note), { ...note, sample: sampleOf(note, text), count: 1 });
    }
  }
  const rank = ({ kind }: Note): number => (kind === 'reading' ? 0 : 1);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** The text that a note is about, unless the note quotes it. */
function sampleOf({ code, data, span }: Note, text: string): string | undefined {
  const sample = span && excerpt(text.slice(span.start, span.end), 60);
  const isPassage = code.startsWith('paste-') && data.length > 0;
  return !sample || isPassage || data.some((part) => `${part}`.includes(sample))
    ? undefined
    : sample;
}
