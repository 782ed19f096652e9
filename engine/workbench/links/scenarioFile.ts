/** A named scenario as a JSON file. docs/links.md has the details. */
import * as v from 'valibot';
import { pageStateSchema, type PageState } from './linkSchema.ts';

const FORMAT = 'nullscope-scenario';
const VERSION = 1;

export interface NamedScenario extends PageState {
  readonly name: string;
}

/** The message is for the user. */
class ScenarioFileError extends Error {
  override readonly name = 'ScenarioFileError';
}

const headSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ format: v.literal(FORMAT), version: v.number() }),
);

const fileSchema = v.object({
  version: v.literal(VERSION),
  name: v.string(),
  ...pageStateSchema.entries,
});

export function writeScenarioFile({ name, scenario, view }: NamedScenario): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, name, scenario, view }, null, 2)}\n`;
}

/** Throws an error that says what is wrong with the file. */
export function readScenarioFile(text: string): NamedScenario {
  const head = v.safeParse(headSchema, text);
  if (!head.success) {
    throw new ScenarioFileError(
      text.includes(FORMAT)
        ? 'This scenario file is damaged or cut short.'
        : 'This is not a scenario file of nullscope. To open SQL, paste it into the query editor.',
    );
  }
  if (head.output.version > VERSION) {
    throw new ScenarioFileError(
      `This file is in format ${head.output.version}, from a newer version of nullscope. This one reads format ${VERSION}.`,
    );
  }
  const file = v.safeParse(fileSchema, head.output);
  if (!file.success) {
    const field = v.getDotPath(file.issues[0])?.slice(0, 80);
    throw new ScenarioFileError(`This scenario file has a missing or unknown value at ${field}.`);
  }
  const { name, scenario, view } = file.output;
  return { name, scenario, view };
}
