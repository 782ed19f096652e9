/** The hand-ins being marked. They are students' work, so no link, draft or storage holds them. */
import { create } from 'zustand';
import type { ExerciseSet } from '../../engine/protocol.ts';
import type { GivenFile } from '../../engine/workbench/homework/entries.ts';
import {
  isSetFile,
  MOST_HAND_IN_BYTES,
  readSetFile,
  TOO_LARGE,
} from '../../engine/workbench/homework/files.ts';
import { messageOf } from '../ui/messageOf.ts';
import { textOf } from '../ui/textOf.ts';
import { selectTab } from './edits.ts';

interface Marking {
  readonly isOpen: boolean;
  readonly files: readonly GivenFile[];
  /** A set whose file came with the hand-ins, or why it could not be read. */
  readonly givenSet?: ExerciseSet;
  readonly problem?: string;
}

export const useMarking = create<Marking>(() => ({ isOpen: false, files: [] }));

export function showMarking(isOpen: boolean): void {
  useMarking.setState({ isOpen });
}

export function clearHandIns(): void {
  useMarking.setState({ isOpen: true, files: [] }, true);
}

async function read(file: File): Promise<GivenFile> {
  const { name, size } = file;
  if (size > MOST_HAND_IN_BYTES) return { name, problem: TOO_LARGE };
  try {
    return { name, text: await textOf(file) };
  } catch {
    return { name, problem: 'This could not be read. If it is a folder, add the files in it.' };
  }
}

function takeSet(name: string, text: string): void {
  try {
    useMarking.setState({ givenSet: readSetFile(text), problem: undefined });
  } catch (error) {
    useMarking.setState({ problem: `${name}: ${messageOf(error)}` });
  }
}

/** A file that is in the table already is not added again. */
export async function addForMarking(added: readonly File[]): Promise<void> {
  selectTab('lessons');
  showMarking(true);
  const byName = added.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const handIns: GivenFile[] = [];
  for (const file of await Promise.all(byName.map(read))) {
    if ('text' in file && isSetFile(file.text)) takeSet(file.name, file.text);
    else handIns.push(file);
  }
  useMarking.setState(({ files }) => {
    const known = new Set(files.map((file) => JSON.stringify(file)));
    return { files: [...files, ...handIns.filter((file) => !known.has(JSON.stringify(file)))] };
  });
}
