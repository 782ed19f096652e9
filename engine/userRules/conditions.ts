/** What a rule's `when` can say. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { Schema } from '../catalog/schema.ts';
import type { Parser } from '../sql/cursor.ts';
import { createParser } from '../sql/parser.ts';
import type { Name } from '../sql/syntax.ts';
import { syntaxChildren, type SyntaxNode } from '../sql/walk.ts';
import { BOOLEAN } from '../types/index.ts';
import { bindFragment, fromClause, isAggregated, type Fragment } from './fragment.ts';
import type { GivenRelation, GivenValue } from './givens.ts';
import { mistake } from './rule.ts';
import { valuesTableOf, type Scope } from './scope.ts';

/** Columns of one relation. */
export interface Key {
  readonly relation: GivenRelation;
  readonly columns: readonly GivenValue[];
}

/** `text` is its one spelling, by which it is known. */
export type Condition = Readonly<
  { text: string } & (
    | { kind: 'never null'; relation?: GivenRelation; value: GivenValue }
    | { kind: 'unique'; key: Key }
    | { kind: 'references'; key: Key; parent: Key }
    | { kind: 'strict'; name: string }
    | { kind: 'unknown as false' }
    /** It is TRUE for all rows of the relations that it is `over`. */
    | { kind: 'sql'; fragment: Fragment; over: readonly GivenRelation[] }
  )
>;

type Path = readonly Name[];

const FORMS =
  'A condition is "x never null", "t.c never null", "t.c unique", "t.c references u.d", "p strict", "unknown as false", or SQL such as "lo <= hi".';

function spelt(...names: readonly string[]): string {
  return names
    .map((name) => (/^[a-z_][a-z0-9_]*$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`))
    .join('.');
}

function keyText({ relation, columns }: Key): string {
  const list = columns.map(({ name }) => spelt(relation.name, name)).join(', ');
  return columns.length > 1 ? `(${list})` : list;
}

export const UNKNOWN_AS_FALSE: Condition = { kind: 'unknown as false', text: 'unknown as false' };

export function neverNull(value: GivenValue, relation?: GivenRelation): Condition {
  const subject = relation ? spelt(relation.name, value.name) : spelt(value.name);
  return { kind: 'never null', relation, value, text: `${subject} never null` };
}

export function unique(key: Key): Condition {
  return { kind: 'unique', key, text: `${keyText(key)} unique` };
}

export function strict(name: string): Condition {
  return { kind: 'strict', name, text: `${spelt(name)} strict` };
}

function named<Item extends { name: string }>(
  items: readonly Item[],
  name: Name,
  lack: string,
): Item {
  const item = items.find((each) => each.name === name.text);
  if (item) return item;
  const names = items.map((each) => each.name);
  throw mistake(`${lack} ${name.text}.${didYouMean(name.text, names)}`, name.span);
}

function spanOver(paths: readonly Path[]): Span {
  return { start: paths[0][0].span.start, end: paths.flat().at(-1)!.span.end };
}

/** A column's name is enough where only one relation has it. */
function columnAt(path: Path, { relations, values }: Scope): Key {
  const [first, second] = path;
  if (path.length > 1) {
    const relation = named(relations, first, '"given" has no relation');
    return {
      relation,
      columns: [named(relation.columns, second, `${relation.name} has no column`)],
    };
  }
  const owners = relations.filter(({ columns }) => columns.some(({ name }) => name === first.text));
  if (owners.length > 1) {
    const choices = owners.map(({ name }) => spelt(name, first.text)).join(' or ');
    throw mistake(`Say which is meant: ${choices}.`, first.span);
  }
  const value = owners.length === 0 && named(values, first, '"given" has no value or column');
  if (value) {
    throw mistake(`${value.name} is one value, and this takes a relation's column.`, first.span);
  }
  return { relation: owners[0], columns: [named(owners[0].columns, first, 'There is no column')] };
}

function keyAt(paths: readonly Path[], scope: Scope): Key {
  const parts = paths.map((path) => columnAt(path, scope));
  const [{ relation }] = parts;
  const columns = parts.flatMap((part) => part.columns);
  if (parts.some((part) => part.relation !== relation) || new Set(columns).size < parts.length) {
    throw mistake('A key is made of different columns of one relation.', spanOver(paths));
  }
  return { relation, columns };
}

function parsePaths(p: Parser): Path[] {
  const path = (): Path => {
    const first = p.label();
    return p.accept('.') ? [first, p.label()] : [first];
  };
  return p.at('(') ? p.parenthesisedList(path) : [path()];
}

function parseReference(p: Parser, key: Key, scope: Scope): Condition {
  const paths = parsePaths(p);
  const parent = keyAt(paths, scope);
  const typesOf = ({ columns }: Key): string =>
    columns.map(({ type }) => type.base.name).join(', ');
  if (typesOf(key) !== typesOf(parent)) {
    const message = `${keyText(key)} is ${typesOf(key)}, so it cannot refer to ${typesOf(parent)}.`;
    throw mistake(message, spanOver(paths));
  }
  return { kind: 'references', key, parent, text: `${keyText(key)} references ${keyText(parent)}` };
}

function neverNullAt(path: Path, scope: Scope): Condition {
  const value = path.length === 1 && scope.values.find(({ name }) => name === path[0].text);
  if (value) return neverNull(value);
  const { relation, columns } = columnAt(path, scope);
  return neverNull(columns[0], relation);
}

/** Nothing, where the text is none of the fixed forms. */
function parseFixedForm(p: Parser, scope: Scope): Condition | undefined {
  if (p.accept('unknown', 'as', 'false')) return UNKNOWN_AS_FALSE;
  const paths = p.attempt(() => parsePaths(p));
  if (paths instanceof SqlError) return undefined;
  if (p.accept('unique')) return unique(keyAt(paths, scope));
  if (p.accept('references')) return parseReference(p, keyAt(paths, scope), scope);
  if (paths.length > 1) return undefined;
  const [path] = paths;
  if (p.accept('never', 'null') || p.accept('not', 'null')) return neverNullAt(path, scope);
  if (path.length > 1 || !p.accept('strict')) return undefined;
  return strict(named(scope.functions, path[0], '"given" has no function').name);
}

function pathsOutsideSubqueries(node: SyntaxNode): Path[] {
  if (node.kind === 'name') return [node.parts];
  return node.kind === 'query' ? [] : syntaxChildren(node).flatMap(pathsOutsideSubqueries);
}

function readsFrom(path: Path, relation: GivenRelation, { values }: Scope): boolean {
  if (path.length > 1) return path.slice(0, -1).some(({ text }) => text === relation.name);
  const isNamed = ({ name }: GivenValue): boolean => name === path[0].text;
  return relation.columns.some(isNamed) && !values.some(isNamed);
}

function readSql(text: string, scope: Scope, schema: Schema): Condition {
  const p = createParser(text, [], 0, scope.grammar);
  const { start } = p.token;
  const paths = pathsOutsideSubqueries(p.expression());
  if (!p.atKind('end')) throw mistake(`This is not a condition. ${FORMS}`, p.token);
  const span = p.spanFrom(start);
  const over = scope.relations.filter((relation) =>
    paths.some((path) => readsFrom(path, relation, scope)),
  );
  const values = valuesTableOf(scope);
  const after = `)${fromClause(values ? [values, ...over] : over, scope)}`;
  const fragment = bindFragment(text, span, { before: 'SELECT (', after }, scope, schema);
  const [{ type }] = fragment.plan.columns;
  if (type !== BOOLEAN && scope.dialect === undefined) {
    throw mistake(`This is ${type.name}, and not a condition. ${FORMS}`, span);
  }
  if (isAggregated(fragment)) {
    throw mistake('A condition takes an aggregate only in a subquery.', span);
  }
  return { kind: 'sql', fragment, over, text: text.slice(span.start, span.end) };
}

export function readCondition(text: string, scope: Scope, schema: Schema): Condition {
  const p = createParser(text, [], 0, scope.grammar);
  const fixed = parseFixedForm(p, scope);
  if (!fixed) return readSql(text, scope, schema);
  if (!p.atKind('end')) throw mistake('Each condition is an item of its own in "when".', p.token);
  return fixed;
}

export function ofKind<Kind extends Condition['kind']>(
  conditions: readonly Condition[],
  kind: Kind,
): (Condition & { kind: Kind })[] {
  return conditions.filter((each): each is Condition & { kind: Kind } => each.kind === kind);
}
