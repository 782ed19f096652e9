import { resolve } from 'node:path';
import { orSqlError, SqlError, type Span } from '../engine/base/error.ts';
import { noteKey } from '../engine/base/noteKey.ts';
import type { Note } from '../engine/base/notes.ts';
import { counted } from '../engine/base/wording.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import { WARNING_CODES, type WarningCode } from '../engine/explain/warnings/warning.ts';
import { Checker, type CheckedStatement } from '../engine/workbench/check/check.ts';
import { describeInFile, placeIn, positionOf } from './excerpt.ts';
import { EXIT, InputError } from './exit.ts';
import { describeWarnings } from './printWarnings.ts';
import { migrationsAt, readInput, type InputFile } from './readInput.ts';
import { indent, print, printError } from './terminal.ts';

export const CHECK_HELP = `
Warning codes:
${indent(WARNING_CODES.join('\n'))}

A comment "-- nullscope: ignore CODE" in or before a statement silences a trap there.

Exit codes:
  0  no warning and no error
  1  a warning
  2  an error in a statement, the schema or the arguments
  4  a fault in nullscope itself`;

export interface CheckFlags extends DialectOption {
  readonly schema?: string[];
  readonly draft?: true;
  readonly ignore?: WarningCode[];
  readonly json?: true;
}

interface CheckedFile {
  readonly file: InputFile;
  readonly statements: readonly CheckedStatement[];
}

const BETWEEN_SCHEMAS = '\n;\n';

/** The file that a span of the joined schemas lies in. */
function inSchemas(files: readonly InputFile[], span?: Span): { file: InputFile; span?: Span } {
  const [file, ...later] = files;
  const length = file.text.length + BETWEEN_SCHEMAS.length;
  if (!span) return { file: { ...file, name: files.map(({ name }) => name).join(', ') } };
  if (span.start < length || later.length === 0) return { file, span };
  return inSchemas(later, { start: span.start - length, end: span.end - length });
}

function openChecker(
  schemas: readonly InputFile[],
  { draft, ignore = [], dialect }: CheckFlags,
): Checker {
  const text = schemas.map((file) => file.text).join(BETWEEN_SCHEMAS);
  const options = { draft: draft ?? schemas.length === 0, ignored: ignore, dialect };
  const checker = orSqlError(() => new Checker(text, options));
  if (!(checker instanceof SqlError)) return checker;
  const { file, span } = inSchemas(schemas, checker.span);
  throw new InputError(describeInFile(file, `error: ${checker.message}`, span));
}

/** `told` has the notes that were printed already, since one reading holds for every statement. */
function describeStatement(
  file: InputFile,
  statement: CheckedStatement,
  told: Set<string>,
): string[] {
  const { span, name, columns, warnings, notes, error } = statement;
  if (error) return [describeInFile(file, `error: ${error.message}`, error.span)];
  const nullable = columns.filter((column) => column.nullable);
  const count = `${nullable.length} of ${counted(columns.length, 'column')} may be NULL`;
  const heading = `${placeIn(file, span)}: ${name === undefined ? '' : `${name}: `}${count}`;
  const news = notes.filter((note) => !told.has(noteKey(note)));
  for (const note of news) told.add(noteKey(note));
  const reasons = nullable.map(({ reason }) => indent(reason));
  return [
    ...(columns.length > 0 ? [[heading, ...reasons].join('\n')] : []),
    ...news.map((note) => `${placeIn(file, note.span)}: note: ${note.message}`),
    ...describeWarnings(file, file.text.slice(span.start, span.end), warnings),
  ];
}

function describeFile({ file, statements }: CheckedFile, told: Set<string>): string[] {
  return [
    ...file.notes.map(({ message }) => `${file.name}: note: ${message}`),
    ...(statements.length === 0
      ? [`${file.name}: note: There is no statement to check in it.`]
      : []),
    ...statements.flatMap((statement) => describeStatement(file, statement, told)),
  ];
}

function located<Item extends { span?: Span }>(file: InputFile, item: Item): object {
  return { file: file.name, ...(item.span && positionOf(file.text, item.span.start)), ...item };
}

function fileAsJson({ file, statements }: CheckedFile): object[] {
  return statements.map(({ warnings, notes, error, ...statement }) => ({
    ...located(file, statement),
    warnings: warnings.map((warning) => located(file, warning)),
    notes: notes.map((note) => located(file, note)),
    error: error && located(file, error),
  }));
}

function schemaNoteAsJson(schemas: readonly InputFile[], note: Note): object {
  const { file, span } = inSchemas(schemas, note.span);
  return located(file, { ...note, span });
}

export async function checkFiles(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const schemaPaths = (await Promise.all((flags.schema ?? []).map(migrationsAt))).flat();
  if ([...schemaPaths, ...paths].filter((path) => path === '-').length > 1) {
    throw new InputError('Only one file can come from standard input.');
  }
  const schemas: InputFile[] = [];
  for (const path of schemaPaths) schemas.push(await readInput(path));
  const checker = openChecker(schemas, flags);

  const checked: CheckedFile[] = [];
  const unread: string[] = [];
  for (const path of paths) {
    try {
      const file = await readInput(path);
      const isSchema = schemaPaths.some((schema) => resolve(schema) === resolve(path));
      checked.push({ file, statements: checker.check(file.text, isSchema) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push(error.message);
    }
  }

  const statements = checked.flatMap((each) => each.statements);
  const warnings = statements.flatMap((statement) => statement.warnings).length;
  const errors = unread.length + statements.filter(({ error }) => error).length;
  for (const message of unread) printError(message);
  if (flags.json) {
    const schemaNotes = checker.schemaNotes.map((note) => schemaNoteAsJson(schemas, note));
    const report = { statements: checked.flatMap(fileAsJson), schemaNotes, warnings, errors };
    console.log(JSON.stringify(report, undefined, 2));
  } else {
    const { length } = checker.schemaNotes;
    const told = new Set<string>();
    const lines = [
      ...checked.flatMap((each) => describeFile(each, told)),
      ...(length > 0
        ? [`The schema loaded with ${counted(length, 'note')}, which --json lists.`]
        : []),
      `Checked ${counted(statements.length, 'statement')}: ${counted(warnings, 'warning')}, ${counted(errors, 'error')}.`,
    ];
    print(lines.join('\n'));
  }
  if (errors > 0) return EXIT.badInput;
  return warnings > 0 ? EXIT.warned : EXIT.same;
}
