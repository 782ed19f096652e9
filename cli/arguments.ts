/** Turns the text of options into values, or says what is wrong with it. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { orSqlError, SqlError } from '../engine/base/error.ts';
import { didYouMean } from '../engine/base/nearName.ts';
import { gallery } from '../engine/bugs/index.ts';
import { DIALECT_NAMES, type DialectOption } from '../engine/dialects/names.ts';
import type { Options, ScenarioOptions } from '../engine/database/report.ts';
import type { WarningCode } from '../engine/explain/warnings/warning.ts';
import { LARGEST_BUDGET } from '../engine/workbench/links/linkSchema.ts';
import { Clock } from '../engine/functions/clock.ts';
import { warningCode } from '../engine/workbench/check/directives.ts';
import { alignColumns, indent } from './terminal.ts';

export interface ScenarioFlags extends DialectOption {
  readonly bug?: string[];
  readonly recursion?: Options['recursion'];
  readonly budget?: number;
  readonly parameter?: Options['parameters'];
  readonly now?: string;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function webAddress(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('It must be an address that starts with http:// or https://.');
}

function addBug(id: string, chosen: readonly string[] = []): string[] {
  const bug = gallery.find((each) => each.id === id);
  if (bug === undefined) {
    const hint = didYouMean(
      id,
      gallery.map((each) => each.id),
    );
    throw new InvalidArgumentError(`No bug has this id.${hint || ' --help lists them.'}`);
  }
  const rival = gallery.find(
    (each) => each !== bug && chosen.includes(each.id) && each.family && each.family === bug.family,
  );
  if (rival !== undefined) {
    throw new InvalidArgumentError(`It replaces the same part of the optimizer as ${rival.id}.`);
  }
  return [...new Set([...chosen, id])];
}

export function addFile(file: string, files: readonly string[] = []): string[] {
  return [...files, file];
}

export function addCodes(list: string, codes: readonly WarningCode[] = []): WarningCode[] {
  const added = orSqlError(() => list.split(',').map((code) => warningCode(code.trim())));
  if (added instanceof SqlError) throw new InvalidArgumentError(added.message);
  return [...codes, ...added];
}

/** A name alone stands for NULL, which no text could. */
export function addParameter(
  text: string,
  given: Options['parameters'] = {},
): Options['parameters'] {
  const [, name, value = null] = /^([$:@?]?[\p{L}\p{N}_]+)(?:=(.*))?$/su.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be NAME=VALUE, or NAME alone for NULL.');
  return { ...given, [name]: value };
}

export function moment(text: string): string {
  const clock = orSqlError(() => new Clock(text));
  if (clock instanceof SqlError) throw new InvalidArgumentError(clock.message);
  return text;
}

export function baseOption(): Option {
  const base = new Option('--base <url>', 'the address of the playground');
  return base.env('NULLSCOPE_PUBLIC_URL').argParser(webAddress);
}

export function dialectOption(): Option {
  return new Option('--dialect <name>', 'give this engine’s answers').choices(DIALECT_NAMES);
}

export function withScenarioFlags(command: Command): Command {
  const recursion = new Option('--recursion <mode>', 'how recursive CTEs get their nullability');
  const bugs = alignColumns(gallery.map(({ id, title }) => [id, title]));
  return command
    .argument(
      '<file>',
      'SQL or a pasted reproduction, whose last query is used; - is standard input',
    )
    .option('--bug <id>', 'replay a model of a real optimizer bug (repeatable)', addBug)
    .addOption(recursion.choices(['conservative', 'fixpoint', 'all-nullable']))
    .option('--budget <n>', 'let a run do n times the usual work', wholeNumber(1, LARGEST_BUDGET))
    .addOption(dialectOption())
    .addHelpText('after', `\nBugs:\n${indent(bugs.join('\n'))}`);
}

export function toOptions({
  bug,
  recursion,
  budget,
  parameter,
  now,
  dialect,
}: ScenarioFlags): ScenarioOptions {
  return { bugs: bug, recursion, budget, parameters: parameter, now, dialect };
}
