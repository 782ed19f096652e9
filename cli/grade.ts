import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { counted } from '../engine/base/wording.ts';
import { reviewExercise } from '../engine/workbench/grading/grade.ts';
import { entriesOf, type GivenFile } from '../engine/workbench/homework/entries.ts';
import { MOST_HAND_IN_BYTES, readSetFile, TOO_LARGE } from '../engine/workbench/homework/files.ts';
import { countOf, Marker, type MarkedRow } from '../engine/workbench/homework/marking.ts';
import { marksCsv } from '../engine/workbench/homework/marksCsv.ts';
import type { ExerciseSet } from '../engine/workbench/links/exerciseSchema.ts';
import { decodeLink, LinkError } from '../engine/workbench/links/link.ts';
import { FileError } from '../engine/workbench/links/versionedFile.ts';
import { EXIT, InputError } from './exit.ts';
import { createGrader } from './grader.ts';
import { readInput, UnreadableFile } from './readInput.ts';
import { printError, printFile } from './terminal.ts';

export const GRADE_HELP = `
Exit codes:
  0  every answer is marked, right or wrong
  2  the set cannot be read
  3  the table is whole, but some file or answer in it is not marked, and it says why
  4  a fault in nullscope itself`;

export interface GradeFlags {
  readonly solver: boolean;
  readonly json?: true;
}

const LINK = /^\S*?(#v\d+\.\S*)$/;

function setInLink(hash: string): ExerciseSet {
  const { practice, homework } = decodeLink(hash).view;
  if (practice) return practice.set;
  throw new LinkError(
    homework
      ? 'This is the students’ link, which holds no answers. Use the file that “Save as a file” in the set’s editor saves.'
      : 'This link holds no set of exercises.',
  );
}

/** The set's file, or a link with its answers, be it given as it is or in a file. */
async function readSet(argument: string): Promise<ExerciseSet> {
  const { name, text } = LINK.test(argument)
    ? { name: 'set', text: argument }
    : await readInput(argument);
  try {
    const hash = LINK.exec(text.trim())?.[1];
    return hash && !text.trimStart().startsWith('{') ? setInLink(hash) : readSetFile(text);
  } catch (error) {
    if (error instanceof FileError || error instanceof LinkError) {
      throw new InputError(`${name}: ${error.message}`);
    }
    throw error;
  }
}

/** A folder stands for all that it holds, as a course's site gives each student a folder. */
async function filesAt(path: string): Promise<string[]> {
  const names = await readdir(path).catch(() => []);
  const visible = names
    .filter((name) => !name.startsWith('.'))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  if (visible.length === 0) return [path];
  return (await Promise.all(visible.map((name) => filesAt(join(path, name))))).flat();
}

async function readHandInFile(name: string): Promise<GivenFile> {
  const { size } = await stat(name).catch(() => ({ size: 0 }));
  if (size > MOST_HAND_IN_BYTES) return { name, problem: TOO_LARGE };
  try {
    return { name, text: (await readInput(name)).text };
  } catch (error) {
    if (error instanceof UnreadableFile) return { name, problem: error.reason };
    throw error;
  }
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export async function gradeFiles(
  setArgument: string,
  paths: readonly string[],
  flags: GradeFlags,
): Promise<number> {
  const set = await readSet(setArgument);
  const { dialect } = set;
  for (const [at, exercise] of set.exercises.entries()) {
    const { fault } = reviewExercise(exercise, { dialect });
    if (fault) printError(`Exercise ${at + 1} has a fault. ${fault}`);
  }
  const files: GivenFile[] = [];
  for (const name of (await Promise.all(paths.map(filesAt))).flat()) {
    // `nullscope grade set.json *.json` names the set again.
    if (join(name) !== join(setArgument)) files.push(await readHandInFile(name));
  }

  const marker = new Marker(set);
  const grader = createGrader(set, flags.solver);
  const rows: MarkedRow[] = [];
  for (const entry of entriesOf(set, files)) {
    showProgress(`Marking: ${rows.length} of ${counted(files.length, 'file')}.`);
    rows.push(await marker.mark(entry, grader));
  }
  showProgress('');

  if (flags.json) {
    const handIns = rows.map((row) => ({
      ...row,
      total: row.marks && countOf('passed', row.marks),
    }));
    console.log(
      JSON.stringify(
        { title: set.title, outOf: set.exercises.length, solver: flags.solver, handIns },
        undefined,
        2,
      ),
    );
  } else printFile(marksCsv(set, rows, flags.solver));
  const unfinished = rows.filter(({ marks }) => !marks || countOf('unmarked', marks) > 0).length;
  if (unfinished === 0) return EXIT.same;
  printError(
    `Not marked in full: ${unfinished} of ${counted(rows.length, 'file')}. The table says why.`,
  );
  return EXIT.inconclusive;
}
