/** Real expressions to put in the place of a rule's functions. */
import { BIGINT, BOOLEAN, DOUBLE, INTEGER, NUMERIC, TEXT } from '../../types/index.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import type { Substitute } from '../../userRules/fragment.ts';
import { parenthesised } from '../../userRules/lower.ts';
import type { Callable } from '../../userRules/scope.ts';
import type { SupposedCall } from '../proof.ts';
import type { RuleExample } from './model.ts';

/** SQL, with the index of an argument wherever that goes. */
type Parts = readonly (string | number)[];

export interface Body {
  readonly parts: Parts;
  /** It gives NULL whenever an argument that it reads is NULL. */
  readonly passesNull: boolean;
}

export type Bodies = ReadonlyMap<Callable, Body>;

const ARITHMETIC: readonly SqlType[] = [INTEGER, BIGINT, NUMERIC, DOUBLE];

function sql(texts: TemplateStringsArray, ...inserts: readonly (string | number | Parts)[]): Parts {
  return texts.flatMap((text, i) => [text, inserts[i] ?? []].flat());
}

function joined(items: readonly Parts[], separator: string): Parts {
  return items.flatMap((item, i) => (i === 0 ? item : [separator, ...item]));
}

const passing = (parts: Parts): Body => ({ parts, passesNull: true });
const lax = (parts: Parts): Body => ({ parts, passesNull: false });

function literal(cell: Cell, type: SqlType): string {
  return toSqlLiteral(cell === null ? null : type.parse(cell), type);
}

const cast = (text: string, type: SqlType): string => `CAST(${text} AS ${type.name})`;

/** With a cast only where the literal would have another type. */
function constant(cell: Cell, type: SqlType): string {
  const isPlain = cell !== null && [INTEGER, BOOLEAN, TEXT].some((plain) => plain === type);
  return isPlain ? literal(cell, type) : cast(literal(cell, type), type);
}

const sample = (type: SqlType, rank: number): string => constant(type.sample(rank), type);

function testsOf(x: number, type: SqlType): Body[] {
  const first = sample(type, 0);
  return [
    passing(sql`${x} = ${first}`),
    lax(sql`${x} IS NULL`),
    passing(sql`${x} <> ${first}`),
    lax(sql`${x} IS NOT NULL`),
    passing(sql`nullif(${x}, ${first}) = ${x}`),
    lax(sql`${x} IS NULL OR ${x} = ${first}`),
  ];
}

function valuesOf(x: number, type: SqlType, returns: SqlType): Body[] {
  const [first, second] = [sample(returns, 0), sample(returns, 1)];
  const isFirst = sql`${x} = ${sample(type, 0)}`;
  const general = [
    passing(sql`CASE WHEN ${x} IS NOT NULL THEN ${first} END`),
    lax(sql`CASE WHEN ${isFirst} THEN ${second} ELSE ${first} END`),
    passing(sql`CASE WHEN ${isFirst} THEN ${second} END`),
  ];
  if (type !== returns) return [...general, lax(sql`CASE WHEN ${x} IS NULL THEN ${first} END`)];
  return [
    ...(ARITHMETIC.includes(type) ? [passing(sql`${x} + 1`)] : []),
    ...(type === TEXT ? [passing(sql`${x} || 'x'`)] : []),
    lax(sql`coalesce(${x}, ${first})`),
    passing(sql`nullif(${x}, ${first})`),
    ...(ARITHMETIC.includes(type) ? [passing(sql`0 - ${x}`)] : []),
    ...general,
  ];
}

/** Of the first two arguments together. */
function pairsOf({ params: [first, second], returns }: Callable): Body[] {
  if (first !== second) return [];
  if (returns === BOOLEAN) {
    return [
      passing(sql`${0} = ${1}`),
      passing(sql`${0} < ${1}`),
      lax(sql`${0} IS NOT DISTINCT FROM ${1}`),
    ];
  }
  if (returns !== first) return [];
  return [
    ...(ARITHMETIC.includes(first) ? [passing(sql`${0} - ${1}`)] : []),
    lax(sql`coalesce(${0}, ${1})`),
  ];
}

export function isStrict({ params }: Callable, body: Body): boolean {
  return isNull(body) || (body.passesNull && params.every((_, x) => body.parts.includes(x)));
}

export function isNull({ parts }: Body): boolean {
  return parts[0] === 'NULL';
}

function madeStrict(callable: Callable, body: Body): Body {
  if (isStrict(callable, body)) return body;
  const known = callable.params.map((_, x) => sql`${x} IS NOT NULL`);
  return passing(sql`CASE WHEN ${joined(known, ' AND ')} THEN ${body.parts} END`);
}

/** The plainest first. */
export function plainBodies(callable: Callable, mustBeStrict: boolean): Body[] {
  const { params, returns } = callable;
  if (params.length === 0) {
    const cells = new Set([returns.sample(0), returns.sample(1), null, returns.sample(2)]);
    return [...cells].map((cell) => passing([literal(cell, returns)]));
  }
  const ofEach = params.map((type, x) =>
    returns === BOOLEAN ? testsOf(x, type) : valuesOf(x, type, returns),
  );
  const longest = Math.max(...ofEach.map(({ length }) => length));
  const byTurns = Array.from({ length: longest }, (_, turn) =>
    ofEach.flatMap((list) => list[turn] ?? []),
  );
  const bodies = [...pairsOf(callable), ...byTurns.flat()];
  if (!mustBeStrict) return bodies;
  return bodies.filter(({ passesNull }) => passesNull).map((body) => madeStrict(callable, body));
}

/** Gives what the solver supposed for these calls, and NULL for any other arguments. */
export function supposedBody(
  { routine, params, returns }: Callable,
  calls: readonly SupposedCall[],
): Body {
  const own = calls.filter(({ name, result }) => name === routine && result !== null);
  if (params.length === 0 || own.length === 0) {
    return passing([literal(own.at(0)?.result ?? null, returns)]);
  }
  const branches = own.map(({ args, result }) => {
    const tests = args.map((cell, x) =>
      cell === null ? sql`${x} IS NULL` : sql`${x} = ${constant(cell, params[x])}`,
    );
    return sql`WHEN ${joined(tests, ' AND ')} THEN ${constant(result, returns)}`;
  });
  const passesNull = own.every(({ args }) => !args.includes(null));
  return { parts: sql`CASE ${joined(branches, ' ')} END`, passesNull };
}

/** Each choice of one body a function, in the order of the sum of their ranks. */
export function* combinations(choices: ReadonlyMap<Callable, readonly Body[]>): Generator<Bodies> {
  const lists = [...choices];
  function* summingTo(sum: number, from: number): Generator<[Callable, Body][]> {
    if (from === lists.length) {
      if (sum === 0) yield [];
      return;
    }
    const [callable, bodies] = lists[from];
    for (const [rank, body] of bodies.slice(0, sum + 1).entries()) {
      for (const rest of summingTo(sum - rank, from + 1)) yield [[callable, body], ...rest];
    }
  }
  const most = lists.reduce((sum, [, bodies]) => sum + bodies.length - 1, 0);
  for (let sum = 0; sum <= most; sum++) {
    for (const entries of summingTo(sum, 0)) yield new Map(entries);
  }
}

function applied({ parts }: Body, args: readonly string[]): string {
  return parts
    .map((part) => (typeof part === 'number' ? parenthesised(args[part]) : part))
    .join('');
}

export function substituteOf(bodies: Bodies): Substitute {
  const byName = new Map([...bodies].map(([{ name }, body]) => [name, body]));
  return ({ callable, needsArguments }, args) => {
    const body = byName.get(callable.name)!;
    // A bare literal would lack its type, and be a column's number in GROUP BY.
    const isLiteral = body.parts.length === 1;
    const text = isLiteral ? cast(applied(body, args), callable.returns) : applied(body, args);
    const unread = needsArguments ? args.filter((_, x) => !body.parts.includes(x)) : [];
    if (unread.length === 0) return isLiteral ? text : `(${text})`;
    const test = unread.map((arg) => `${parenthesised(arg)} IS NULL`).join(' OR ');
    return `(CASE WHEN ${test} THEN ${text} ELSE ${text} END)`;
  };
}

export function meaningsOf(bodies: Bodies): RuleExample['meanings'] {
  return [...bodies].map(([{ name, params, isValue }, body]) => {
    const args = params.map((_, x) => (params.length > 3 ? `x${x + 1}` : 'xyz'[x]));
    return {
      placeholder: isValue ? name : `${name}(${args.join(', ')})`,
      sql: applied(body, args),
    };
  });
}
