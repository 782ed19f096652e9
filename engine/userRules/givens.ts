/** The placeholders that a rule declares. */
import { isAggregateName, isFunctionName } from '../functions/index.ts';
import { findUnmodelled } from '../functions/unmodelled.ts';
import { findWindowFunction } from '../functions/windows.ts';
import { CONDITIONALS } from '../bind/conditionals.ts';
import type { Parser } from '../sql/cursor.ts';
import { parseTypeName } from '../sql/expressions/typeName.ts';
import type { Grammar } from '../sql/grammar.ts';
import { createParser } from '../sql/parser.ts';
import type { Name } from '../sql/syntax.ts';
import type { SqlType } from '../types/type.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import { inField, mistake } from './rule.ts';

export interface GivenValue {
  readonly name: string;
  readonly type: SqlType;
}

export interface GivenRelation {
  readonly name: string;
  readonly columns: readonly GivenValue[];
}

export interface GivenFunction {
  readonly name: string;
  readonly params: readonly SqlType[];
  readonly returns: SqlType;
}

export interface Givens {
  readonly values: readonly GivenValue[];
  readonly relations: readonly GivenRelation[];
  readonly functions: readonly GivenFunction[];
}

type Given = GivenValue | GivenRelation | GivenFunction;

const FORMS =
  'Write a value as "x integer", a relation as "t (a integer, b text)", and a function as "p(integer) boolean".';

export function isBuiltIn(name: string): boolean {
  const special = findUnmodelled(name) ?? findWindowFunction(name) ?? CONDITIONALS.get(name);
  return isFunctionName(name) || isAggregateName(name) || special !== undefined;
}

function parseType(p: Parser): SqlType {
  if (p.atKind('end') || p.atAny(',', ')')) {
    throw mistake(`A type is missing. ${FORMS}`, p.spanFrom(0));
  }
  const written = parseTypeName(p);
  const { declared, slip } = resolveTypeName(written);
  if (declared.isOpaque) {
    const message = slip?.message ?? `A rule cannot be checked for the type ${declared.name}.`;
    throw mistake(message, written.span);
  }
  if (p.atAny('not', 'unique', 'primary', 'references', 'strict', 'never', 'check')) {
    throw mistake(
      'A condition belongs under "when", as in "t.a never null" or "t.a unique".',
      p.token,
    );
  }
  return declared;
}

function checkNew({ text, span }: Name, taken: readonly Given[]): void {
  if (taken.some(({ name }) => name === text)) throw mistake(`${text} is declared twice.`, span);
}

function parseColumns(p: Parser): GivenValue[] {
  const columns: GivenValue[] = [];
  p.parenthesisedList(() => {
    const name = p.name('a column');
    checkNew(name, columns);
    columns.push({ name: name.text, type: parseType(p) });
  });
  return columns;
}

function parseFunction(p: Parser, name: Name): GivenFunction {
  if (isBuiltIn(name.text)) {
    throw mistake(
      `${name.text} is a function of SQL. Use it as it is, or choose another name.`,
      name.span,
    );
  }
  const params = p.accept('(', ')') ? [] : p.parenthesisedList(() => parseType(p).base);
  p.accept('returns');
  return { name: name.text, params, returns: parseType(p).base };
}

/** Only a function has something after its parentheses. */
function endsWithParentheses({ text, token, grammar }: Parser): boolean {
  const ahead = createParser(text, [], token.start, grammar);
  ahead.skip();
  return ahead.atKind('end') || ahead.at(',');
}

function parseGiven(p: Parser, taken: readonly Given[]): Given {
  const name = p.name('a name');
  checkNew(name, taken);
  if (!p.at('(')) return { name: name.text, type: parseType(p) };
  return endsWithParentheses(p)
    ? { name: name.text, columns: parseColumns(p) }
    : parseFunction(p, name);
}

/** One text may declare several, with commas between them. */
export function readGivens(texts: readonly string[], grammar: Grammar | undefined): Givens {
  const all: Given[] = [];
  for (const [index, text] of texts.entries()) {
    inField({ field: 'given', index }, () => {
      const p = createParser(text, [], 0, grammar);
      p.list(() => all.push(parseGiven(p, all)));
      if (!p.atKind('end')) throw mistake(`This is not a declaration. ${FORMS}`, p.token);
    });
  }
  return {
    values: all.filter((given) => 'type' in given),
    relations: all.filter((given) => 'columns' in given),
    functions: all.filter((given) => 'params' in given),
  };
}
