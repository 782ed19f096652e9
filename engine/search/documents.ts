/** Makes JSON that has the keys that a query reads, with telling values under them. */
import { JsonNode } from '../types/json.ts';
import type { Constant } from './origins.ts';
import type { Random } from './random.ts';

const PLAIN_LEAVES = [
  'null',
  'null',
  '1',
  '2',
  '0',
  '"a"',
  '""',
  '"1"',
  'true',
  'false',
  '{}',
  '[]',
];
const FARTHEST_INDEX = 20;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

const objectOf = (members: Iterable<readonly [key: string, json: string]>): string =>
  `{${Array.from(members, ([key, json]) => `${JSON.stringify(key)}: ${json}`).join(', ')}}`;

function leafOf({ value, type }: Constant, random: Random): string {
  const text = type.format(value);
  if (type.category === 'json') return text;
  if (typeof value === 'boolean') return String(value);
  if (type.category === 'number' && NUMBER.test(text) && random.chance(0.5)) {
    return String(Number(text) + random.sign());
  }
  const mayBeBare = NUMBER.test(text) || ['true', 'false', 'null'].includes(text);
  return mayBeBare && random.chance(0.6) ? text : JSON.stringify(text);
}

/** JSON in which the key or index leads to `inner`. */
function around(inner: string, { value, type }: Constant): string {
  const isIndex = typeof value === 'number' && Math.abs(value) <= FARTHEST_INDEX;
  if (!isIndex) return objectOf([[type.format(value), inner]]);
  return `[${'1, '.repeat(Math.max(0, value))}${inner}]`;
}

/** A trail such as that of `doc -> 'a' ->> 'b' = 'x'` gives `{"a": {"b": "x"}}`, or a near miss. */
export function documentAlong(constants: readonly Constant[], random: Random): string {
  const trail = constants.filter(({ type }) => type.category !== 'array');
  const depth = random.below(trail.length + 1);
  const next = random.chance(0.8) ? trail.at(depth) : trail.at(-1);
  const leaf = next && random.chance(0.7) ? leafOf(next, random) : random.pick(PLAIN_LEAVES);
  return trail.slice(0, depth).reduceRight(around, leaf);
}

const membersOf = (json: string): [string, string][] =>
  Array.from(JsonNode.of(json).members, ([key, node]) => [key, node.text]);

/** Objects are merged at every depth. Of anything else, the second takes the first's place. */
export function mergedDocuments(first: string, second: string): string {
  const [members, added] = [new Map(membersOf(first)), membersOf(second)];
  if (members.size === 0 || added.length === 0) return second;
  for (const [key, json] of added) {
    members.set(key, mergedDocuments(members.get(key) ?? '{}', json));
  }
  return objectOf(members);
}

/** Each has one member less, or one value made plain. */
export function plainerDocuments(json: string): string[] {
  const members = membersOf(json);
  return members.flatMap(([key, inner], at) => [
    objectOf(members.toSpliced(at, 1)),
    ...(inner === '1' ? [] : ['1', ...plainerDocuments(inner)]).map((plainer) =>
      objectOf(members.with(at, [key, plainer])),
    ),
  ]);
}
