/** A named scenario as a JSON file. docs/links.md has the details. */
import * as v from 'valibot';
import { pageStateSchema, type PageState } from './linkSchema.ts';
import { readVersioned, writeVersioned, type FileFormat } from './versionedFile.ts';

export interface NamedScenario extends PageState {
  readonly name: string;
}

const SCENARIO_FILE: FileFormat<NamedScenario> = {
  id: 'nullscope-scenario',
  version: 1,
  noun: 'scenario file',
  schema: v.object({ name: v.string(), ...pageStateSchema.entries }),
  advice: 'To open SQL, paste it into the query editor.',
};

export function writeScenarioFile({ name, scenario, view }: NamedScenario): string {
  return writeVersioned(SCENARIO_FILE, { name, scenario, view });
}

/** Throws FileError. */
export function readScenarioFile(text: string): NamedScenario {
  return readVersioned(SCENARIO_FILE, text);
}
