/** JSON. Its null is a value: `->` keeps it, and only `->>` turns it into SQL's NULL. */
import { fail } from '../base/failures.ts';
import { arrayOf, ArrayValue } from '../types/array.ts';
import { BOOLEAN, INTEGER, TEXT } from '../types/index.ts';
import { JSON_TYPE, JSONB, JsonNode } from '../types/json.ts';
import type { SqlType, Value } from '../types/type.ts';
import { collecting } from './arrays.ts';
import { orText, partial, partialOrNull, total, type OverloadMaker } from './define.ts';
import type { AggregateFunction, ScalarFunction } from './signature.ts';
import { joinTexts } from './strings.ts';

type Json = SqlType<string>;
type Found = JsonNode | undefined;

function atPath(root: JsonNode, { items }: ArrayValue): Found {
  let node: Found = root;
  for (const step of items) {
    if (node === undefined || typeof step !== 'string') return undefined;
    const isIndex: boolean = node.kind === 'array' && /^\s*[+-]?\d+$/.test(step);
    node = isIndex ? node.items.at(Number(step)) : node.members.get(step);
  }
  return node;
}

function asText(node: Found): string | null {
  if (node === undefined || node.kind === 'null') return null;
  return node.kind === 'string' ? node.content : node.text;
}

/** An operator that gives JSON, and its twin with one more `>` that gives text. */
function selectors<Key extends Value>(
  name: string,
  json: Json,
  key: SqlType<Key>,
  find: (root: JsonNode, key: Key) => Found,
): ScalarFunction[] {
  const found = (text: string, sought: Value): Found => find(JsonNode.of(text), sought as Key);
  const overloads = [
    partialOrNull(name, [json, key], json, (text, sought) => found(text, sought)?.text ?? null),
    partialOrNull(`${name}>`, [json, key], TEXT, (text, sought) => asText(found(text, sought))),
  ];
  // Only `json` can hold a string that does not become text.
  return overloads.map((overload) => ({ ...overload, canFail: json === JSON_TYPE }));
}

function readers(json: Json): ScalarFunction[] {
  const byIndex = (root: JsonNode, index: number): Found => {
    // PostgreSQL stores a lone scalar of jsonb as an array of one, and this shows it.
    const isScalar = json === JSONB && root.kind !== 'array' && root.kind !== 'object';
    return isScalar ? [root].at(index) : root.items.at(index);
  };
  const path = arrayOf(TEXT) as SqlType<ArrayValue>;
  return [
    ...selectors('->', json, TEXT, (root, key) => root.members.get(key)),
    ...selectors('->', json, INTEGER, byIndex),
    ...selectors('#>', json, path, atPath),
    total(`${json.name}_typeof`, [json], TEXT, (text) => JsonNode.of(text).kind),
    partial(`${json.name}_array_length`, [json], INTEGER, (text) => {
      const { kind, items } = JsonNode.of(text);
      return kind === 'array' ? items.length : fail(`A JSON ${kind} has no array length.`);
    }),
  ];
}

function hasKey(text: string, key: string): boolean {
  const root = JsonNode.of(text);
  const isKey = (node: JsonNode): boolean => node.kind === 'string' && node.content === key;
  return root.members.has(key) || [root, ...root.items].some(isKey);
}

export const JSON_READERS: readonly ScalarFunction[] = [
  ...[JSONB, JSON_TYPE].flatMap(readers),
  total('?', [JSONB, TEXT], BOOLEAN, hasKey),
];

/** Dates and times are written as ISO 8601 has them. */
function plainText(value: Value, type: SqlType): string {
  if (typeof value === 'boolean') return String(value);
  const text = type.format(value);
  return type.category === 'moment' ? text.replace(' ', 'T').replace(/\+00$/, '+00:00') : text;
}

const arrayText = (items: readonly string[], separator = ', '): string =>
  `[${joinTexts(items, separator)}]`;

function toJson(value: Value, type: SqlType): string {
  if (value === null) return 'null';
  const { element, category } = type;
  if (element && value instanceof ArrayValue) {
    const items = value.items.map((item) => toJson(item, element));
    return arrayText(items, ',');
  }
  const text = plainText(value, type);
  const isBare = category === 'number' ? /\d$/.test(text) : type === BOOLEAN || category === 'json';
  return isBare ? text : JSON.stringify(text);
}

function member(values: readonly Value[], types: readonly SqlType[], at: number): string {
  const [key, type] = [values[at], types[at]];
  if (key === null) fail('The key of a JSON object cannot be NULL.');
  if (type.element || type.category === 'json') fail('The key of a JSON object must be a scalar.');
  return `${JSON.stringify(plainText(key, type))} : ${toJson(values[at + 1], types[at + 1])}`;
}

function buildObject(values: readonly Value[], types: readonly SqlType[]): string {
  if (values.length % 2 !== 0) fail('A JSON object needs a value for each key.');
  const members = values.flatMap((_, at) => (at % 2 === 0 ? [member(values, types, at)] : []));
  return `{${joinTexts(members, ', ')}}`;
}

function buildArray(values: readonly Value[], types: readonly SqlType[]): string {
  return arrayText(values.map((value, i) => toJson(value, types[i])));
}

function builders(json: Json): [string, OverloadMaker][] {
  function builder(
    name: string,
    nulls: 'strict' | 'never',
    write: (values: readonly Value[], types: readonly SqlType[]) => string,
  ): [string, OverloadMaker] {
    const make: OverloadMaker = (argTypes) => {
      if (nulls === 'strict' && argTypes.length !== 1) return undefined;
      const params = argTypes.map(orText);
      const run = (...values: Value[]): Value => json.parse(write(values, params));
      const canFail = write === buildObject || params.includes(JSON_TYPE);
      return { name, params, returns: json, nulls, canFail, run };
    };
    return [name, make];
  }
  return [
    builder(`to_${json.name}`, 'strict', ([value], [type]) => toJson(value, type)),
    builder(`${json.name}_build_object`, 'never', buildObject),
    builder(`${json.name}_build_array`, 'never', buildArray),
  ];
}

export const JSON_BUILDERS = [JSONB, JSON_TYPE].flatMap(builders);

/** `json_agg` starts a new line for each array. */
function gathered(items: readonly Value[], type: SqlType): string {
  const texts = items.map((item, i) => {
    const lineBreak = i > 0 && item instanceof ArrayValue ? '\n ' : '';
    return lineBreak + toJson(item, type);
  });
  return arrayText(texts);
}

export const JSON_AGGREGATES = [JSONB, JSON_TYPE].map(
  (json): [string, OverloadMaker<AggregateFunction>] => {
    const name = `${json.name}_agg`;
    const make: OverloadMaker<AggregateFunction> = (types) => {
      if (types.length !== 1) return undefined;
      const type = orText(types[0]);
      const overload = collecting(name, type, json, (items) => json.parse(gathered(items, type)));
      return { ...overload, canFail: type === JSON_TYPE };
    };
    return [name, make];
  },
);
