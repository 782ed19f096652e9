/** JSON documents among other lines, with the place of each object in the pasted text. */
import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import type { Span } from '../../../base/error.ts';
import { isStackOverflow } from '../../../base/limits.ts';
import { spanOf, type Line } from '../../paste/lines.ts';
import { cutOff, tooDeep, unreadable } from '../errors.ts';
import type { Property } from '../model.ts';

export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

export class JsonObject {
  readonly fields: ReadonlyMap<string, Json>;
  readonly span: Span;

  constructor(fields: ReadonlyMap<string, Json>, span: Span) {
    this.fields = fields;
    this.span = span;
  }

  text(key: string): string | undefined {
    const value = this.fields.get(key);
    return value === undefined || value === null ? undefined : printJson(value);
  }

  object(key: string): JsonObject | undefined {
    return objectsIn(this.fields.get(key)).at(0);
  }

  /** Refuses anything but objects, so that no operator is dropped unseen. */
  objects(key: string): JsonObject[] {
    const objects = objectsIn(this.fields.get(key));
    if (objects.length === itemsIn(this.fields.get(key)).length) return objects;
    throw unreadable(`“${key}” holds something that is not an operator.`, this.span);
  }

  required(key: string): string {
    const text = this.text(key);
    if (!text) throw unreadable(`This operator has no “${key}”.`, this.span);
    return text.trim();
  }

  /** The fields that say something, but for those named. */
  properties(skipped: ReadonlySet<string> = new Set()): Property[] {
    return [...this.fields.keys()]
      .filter((key) => !skipped.has(key))
      .map((key) => ({ key, value: this.text(key) ?? '' }))
      .filter(({ value }) => value !== '');
  }
}

export interface JsonDocument {
  readonly value: Json;
  /** The lines between the document before it and this one. */
  readonly before: readonly Line[];
  readonly span: Span;
}

export function itemsIn(value: Json | undefined): readonly Json[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return itemsIn(value).filter((item) => item instanceof JsonObject);
}

export function printJson(value: Json): string {
  if (value instanceof JsonObject) {
    return [...value.fields].map(([key, each]) => `${key}=${printJson(each)}`).join(' ');
  }
  if (typeof value !== 'object' || value === null) return String(value);
  return value.map(printJson).join(', ');
}

const PLAN_KEY = /^\s*"(?:Node Type|children)" ?:/;
const OPENING = /^\s*(?:\[\s*)?\{\s*"/;

function opensDocument(lines: readonly Line[], index: number): boolean {
  if (!/^\s*[[{]/.test(lines[index].text)) return false;
  const ahead = lines.slice(index, index + 6).map((line) => line.text);
  return OPENING.test(ahead.join(''));
}

export function readJsonDocuments(lines: readonly Line[]): JsonDocument[] {
  const documents: JsonDocument[] = [];
  const outside: Line[] = [];
  let previousEnd = 0;
  for (let index = 0; index < lines.length; index++) {
    if (!opensDocument(lines, index)) {
      outside.push(lines[index]);
      continue;
    }
    const { value, lineCount } = readDocument(lines.slice(index));
    documents.push({ value, before: lines.slice(previousEnd, index), span: spanOf(lines[index]) });
    previousEnd = index + lineCount;
    index = previousEnd - 1;
  }
  if (documents.length > 0 || outside.some(({ text }) => PLAN_KEY.test(text))) {
    outside.forEach(checkNotStray);
  }
  return documents;
}

/** Without this, a subtree of a document whose start is missing would pass for a whole plan. */
function checkNotStray(line: Line): void {
  if (/^\s*(?:"[^"]+" ?: |[\]}][\s\]},[{]*$)/.test(line.text)) {
    throw cutOff('this line belongs to JSON whose start is missing', spanOf(line));
  }
}

function readDocument(lines: readonly Line[]): { value: Json; lineCount: number } {
  const text = lines.map((line) => line.text).join('\n');
  const lineAt = lineFinder(lines);
  const spanAt = (offset: number): Span => spanOf(lines[lineAt(offset)]);
  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { disallowComments: true })!;
    const end = root.offset + root.length;
    const isClosed = isWholeJson(text.slice(root.offset, end));
    if (isClosed && !/^\s*,/.test(text.slice(end))) {
      return { value: convert(root, spanAt), lineCount: lineAt(end - 1) + 1 };
    }
    if (isClosed) throw cutOff('this is one item of a longer JSON list', spanAt(0));
    const last = text.trimEnd().length - 1;
    const offset = Math.min(errors.at(0)?.offset ?? last, last);
    if (lineAt(offset) < lineAt(last)) throw unreadable('This is not valid JSON.', spanAt(offset));
    throw cutOff('the JSON breaks off here', spanAt(offset));
  } catch (error) {
    throw isStackOverflow(error) ? tooDeep(spanAt(0)) : error;
  }
}

/** The parser that gives offsets repairs what it reads, so the strict one has the last word. */
function isWholeJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function convert(node: Node, spanAt: (offset: number) => Span): Json {
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((child) => convert(child, spanAt));
  if (node.type !== 'object') return node.value as Json;
  const fields = children.map((field): [string, Json] => {
    const [key, value] = field.children!;
    return [key.value as string, convert(value, spanAt)];
  });
  return new JsonObject(new Map(fields), spanAt((children.at(0) ?? node).offset));
}

/** Finds the line of an offset into the lines joined by line feeds. */
function lineFinder(lines: readonly Line[]): (offset: number) => number {
  const ends: number[] = [];
  for (const line of lines) ends.push((ends.at(-1) ?? 0) + line.text.length + 1);
  return (offset) => {
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
