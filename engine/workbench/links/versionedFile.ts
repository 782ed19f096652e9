/** Our JSON files, each of which names its format and its version. docs/links.md has the details. */
import { parseTree, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';

const MOST_BRACKETS = 1000;

export interface FileFormat<Content> {
  readonly id: string;
  readonly version: number;
  /** As in "This scenario file is damaged". */
  readonly noun: string;
  readonly schema: v.GenericSchema<unknown, Content>;
  /** What to do with a file of another kind. */
  readonly advice: string;
}

/** The message is for the user. */
export class FileError extends Error {
  override readonly name = 'FileError';
}

export function writeVersioned<Content>(
  { id, version }: FileFormat<Content>,
  content: Content,
): string {
  return `${JSON.stringify({ format: id, version, ...content }, null, 2)}\n`;
}

/** Whether the text is such a file, be it damaged or not. */
export function claimsToBe({ id }: FileFormat<unknown>, text: string): boolean {
  return text.includes(`"${id}"`);
}

/** People also write these files by hand. */
function placeOfDamage(text: string): string {
  const errors: ParseError[] = [];
  // The parser recurses, and a stranger's file may nest without end.
  if (text.split(/[[{]/, MOST_BRACKETS).length < MOST_BRACKETS) {
    parseTree(text, errors, { disallowComments: true });
  }
  const offset = errors.at(0)?.offset;
  if (offset === undefined) return '';
  return ` Its JSON goes wrong on line ${text.slice(0, offset).split(/\r\n?|\n/).length}.`;
}

/** Throws FileError. */
export function readVersioned<Content>(format: FileFormat<Content>, text: string): Content {
  const { id, version, noun, schema, advice } = format;
  const headSchema = v.looseObject({ format: v.literal(id), version: v.number() });
  const head = v.safeParse(v.pipe(v.string(), v.parseJson(), headSchema), text);
  if (!head.success) {
    if (text.trim() === '') throw new FileError('This file is empty.');
    throw new FileError(
      claimsToBe(format, text)
        ? `This ${noun} is damaged or cut short.${placeOfDamage(text)}`
        : `This is not a ${noun} of nullscope. ${advice}`,
    );
  }
  if (head.output.version > version) {
    throw new FileError(
      `This file is in format ${head.output.version}, from a newer version of nullscope. This one reads format ${version}.`,
    );
  }
  const file = v.safeParse(schema, head.output);
  if (file.success && head.output.version === version) return file.output;
  const field = file.success ? 'version' : v.getDotPath(file.issues[0])?.slice(0, 80);
  throw new FileError(`This ${noun} has a missing or unknown value at ${field}.`);
}
