/** `json` is held as it was written, and `jsonb` as PostgreSQL prints it. */
import { parseTree, type Node } from 'jsonc-parser';
import { fail, invalidInput } from '../base/failures.ts';
import { NUMERIC, type Numeric } from './numeric.ts';
import { compareText, utf8Length } from './text.ts';
import { defineType, IDENTITY, riskyCast, type SqlType } from './type.ts';

/** A value within a JSON text. */
export class JsonNode {
  private readonly source: string;
  private readonly node: Node;

  private constructor(source: string, node: Node) {
    this.source = source;
    this.node = node;
  }

  /** The tree is kept, rather than JavaScript's values, since those round long numbers. */
  static of(text: string): JsonNode {
    return new JsonNode(text, parseTree(text) ?? invalidInput('json', text));
  }

  get kind(): string {
    return this.node.type;
  }

  /** As it stands in its source. */
  get text(): string {
    return this.source.slice(this.node.offset, this.node.offset + this.node.length);
  }

  /** Of a string, without its quotes and escapes. */
  get content(): string {
    const content = String(this.node.value);
    if (content.includes('\0') || /\p{Surrogate}/u.test(content)) {
      fail('A JSON string with \\u0000 or half a surrogate pair cannot become text.');
    }
    return content;
  }

  get items(): JsonNode[] {
    return this.kind === 'array' ? this.children() : [];
  }

  /** Of two members with one key, the last counts. */
  get members(): Map<string, JsonNode> {
    const pairs = this.kind === 'object' ? this.children().map((pair) => pair.children()) : [];
    return new Map(pairs.map(([key, value]) => [key.content, value]));
  }

  private children(): JsonNode[] {
    return (this.node.children ?? []).map((child) => new JsonNode(this.source, child));
  }
}

function validated(text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return invalidInput('json', text);
  }
}

function byLengthThenText([a]: [string, JsonNode], [b]: [string, JsonNode]): number {
  return utf8Length(a) - utf8Length(b) || compareText(a, b);
}

function normalized(node: JsonNode, spellNumber: (number: Numeric) => string): string {
  const spell = (part: JsonNode): string => normalized(part, spellNumber);
  switch (node.kind) {
    case 'object': {
      const members = [...node.members].sort(byLengthThenText);
      const pairs = members.map(([key, value]) => `${JSON.stringify(key)}: ${spell(value)}`);
      return `{${pairs.join(', ')}}`;
    }
    case 'array':
      return `[${node.items.map(spell).join(', ')}]`;
    case 'string':
      return JSON.stringify(node.content);
    case 'number':
      return spellNumber(NUMERIC.parse(node.text));
    default:
      return node.text;
  }
}

const parseJsonb = (text: string): string => normalized(JsonNode.of(validated(text)), String);

const KIND_ORDER = ['null', 'string', 'number', 'boolean', 'array', 'object'];

function compareLists<T>(a: T[], b: T[], compare: (a: T, b: T) => number): number {
  let order = a.length - b.length;
  for (let i = 0; order === 0 && i < a.length; i++) order = compare(a[i], b[i]);
  return order;
}

function compareNodes(a: JsonNode, b: JsonNode): number {
  if (a.kind !== b.kind) return KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind);
  switch (a.kind) {
    case 'object':
      return compareLists(
        [...a.members],
        [...b.members],
        ([keyA, valueA], [keyB, valueB]) => compareText(keyA, keyB) || compareNodes(valueA, valueB),
      );
    case 'array':
      return compareLists(a.items, b.items, compareNodes);
    case 'string':
      return compareText(a.content, b.content);
    case 'number':
      return NUMERIC.compare(NUMERIC.parse(a.text), NUMERIC.parse(b.text));
    default:
      return compareText(a.text, b.text);
  }
}

/** In PostgreSQL an empty array at the top sorts before everything, even JSON's null. */
function compareJsonb(a: string, b: string): number {
  if (a === '[]' || b === '[]') return Number(b === '[]') - Number(a === '[]');
  return compareNodes(JsonNode.of(a), JsonNode.of(b));
}

export const JSONB: SqlType<string> = defineType<string>({
  name: 'jsonb',
  category: 'json',
  parse: parseJsonb,
  format: (text) => text,
  compare: compareJsonb,
  hashKey: (text) => normalized(JsonNode.of(text), ({ value }) => value.toString()),
  conversionTo: (target) => (target === JSON_TYPE ? ['assignment', IDENTITY] : undefined),
  sample: (rank) => (rank === 0 ? '{}' : String(rank)),
  oddSamples: ['null', '[]', '[null]', '"null"', '{"a": null}', '{"a": 1}'],
});

/** PostgreSQL cannot compare `json`. We compare its text, so that results can be held together. */
export const JSON_TYPE: SqlType<string> = defineType<string>({
  name: 'json',
  category: 'json',
  parse: validated,
  format: (text) => text,
  compare: compareText,
  conversionTo: (target) => (target === JSONB ? ['assignment', riskyCast(parseJsonb)] : undefined),
  sample: JSONB.sample,
  oddSamples: JSONB.oddSamples,
});
