/** What expressions say about the types of their columns, and about the values that matter. */
import type { Span } from '../../base/error.ts';
import { isAggregateName } from '../../functions/index.ts';
import { NEGATED } from '../../plan/expression.ts';
import { isPlainlyText, quotedAsText } from '../../sql/expressions/build.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { Call, ComparisonOperator, Expression, Name, Query, Star } from '../../sql/syntax.ts';
import {
  nearestSyntax,
  rowItems,
  syntaxChildren,
  syntaxParts,
  type SyntaxOf,
} from '../../sql/walk.ts';
import { BOOLEAN, DATE, INTEGER, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import { Domain } from './model.ts';
import { hinted, resultOfCall, resultOfCast, resultOfOperator } from './uses.ts';

export interface Reader {
  column(parts: readonly Name[], span: Span): Domain;
  subquery(query: Query): Domain[];
  star(star: Star): void;
  /** Tells it that two columns are compared for equality, before they are read. */
  equate(left: readonly Name[], right: readonly Name[]): void;
  withinAggregate(): Reader;
}

const MIRRORED = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** Each gives one of its arguments. */
const CHOOSERS = wordSet('coalesce ifnull nvl isnull nullif greatest least');
const CONDITIONALS = wordSet('if iff iif');

function typeOfConstant(syntax: SyntaxOf<'number' | 'string'>): SqlType {
  if (syntax.kind === 'number') return /^-?\d+$/.test(syntax.text) ? INTEGER : NUMERIC;
  if (/^\d{4}-\d\d-\d\d$/.test(syntax.value)) return DATE;
  return /^\d{4}-\d\d-\d\d[ T]\d\d:/.test(syntax.value) ? TIMESTAMP : TEXT;
}

function constantOf(syntax: Expression): string | undefined {
  if (syntax.kind === 'cast') return constantOf(syntax.operand);
  if (syntax.kind === 'boolean') return syntax.value ? 't' : 'f';
  if (syntax.kind === 'number') return syntax.text;
  return syntax.kind === 'string' ? syntax.value : undefined;
}

/** In BigQuery's and MySQL's `status = "paid"`, the quotes hold text, since `other` has none. */
function asText(syntax: Expression, other: Expression): Expression {
  const first = syntaxParts(other).find((part) => part.kind === 'name');
  return first?.parts.at(-1)?.doubleQuoted ? syntax : quotedAsText(syntax);
}

export function match(left: Domain, right: Domain): void {
  left.merge(right).isKey = true;
}

/** `year(d) = 2024` tests `d` against a day of that year. */
function dateUnderYear(syntax: Expression): Expression | undefined {
  if (syntax.kind !== 'call') return undefined;
  const unit = syntax.args.length === 2 ? constantOf(syntax.args[0]) : syntax.name.text;
  return unit?.toLowerCase() === 'year' ? syntax.args.at(-1) : undefined;
}

function readComparison(
  left: Expression,
  operator: ComparisonOperator,
  written: Expression,
  reader: Reader,
): void {
  if (left.kind === 'row' && written.kind === 'row') {
    left.items.forEach((item, i) =>
      readComparison(item, operator, written.items[i] ?? item, reader),
    );
    return;
  }
  const right = asText(written, left);
  const constant = constantOf(right);
  if (constant === undefined && constantOf(left) !== undefined) {
    return readComparison(right, MIRRORED[operator], left, reader);
  }
  const date = dateUnderYear(left);
  if (date && constant?.length === 4) {
    const day = { kind: 'string', value: `${constant}-12-31`, span: right.span } as const;
    return readComparison(date, operator, day, reader);
  }
  if (operator === '=' && left.kind === 'name' && right.kind === 'name') {
    reader.equate(left.parts, right.parts);
  }
  const domain = readValue(left, reader).merge(readValue(right, reader));
  if (constant !== undefined) domain.tests.push({ operator, constant });
  else if (
    operator === '=' &&
    ![left, right].some(({ kind }) => kind === 'null' || kind === 'parameter')
  ) {
    domain.isKey = true;
  }
}

type Sense = 'in' | 'not in' | 'other';

function senseOf({ operator, quantifier }: SyntaxOf<'quantified'>, isNegative: boolean): Sense {
  if (operator !== (quantifier === 'all' ? '<>' : '=')) return 'other';
  return (quantifier === 'all') === isNegative ? 'in' : 'not in';
}

function readMembership(operand: Expression, query: Query, sense: Sense, reader: Reader): void {
  const columns = reader.subquery(query);
  rowItems(operand).forEach((item, i) => {
    const listed = (columns[i] ?? new Domain()).root;
    if (sense === 'not in' && listed.columns.length === 1) {
      listed.exclusions.push(listed.columns[0]);
    }
    const domain = readValue(item, reader).merge(listed);
    domain.isKey ||= sense !== 'other';
  });
}

/** Notes the tests that would make the condition TRUE, or FALSE if it is `negated`. */
export function readCondition(syntax: Expression, reader: Reader, negated = false): void {
  const isNegative = negated !== ('negated' in syntax && syntax.negated);
  const compare = (left: Expression, operator: ComparisonOperator, right: Expression): void =>
    readComparison(left, isNegative ? NEGATED[operator] : operator, right, reader);
  switch (syntax.kind) {
    case 'and':
    case 'or':
      return syntax.operands.forEach((operand) => readCondition(operand, reader, negated));
    case 'not':
      return readCondition(syntax.operand, reader, !negated);
    case 'comparison':
      return compare(syntax.left, syntax.operator, syntax.right);
    case 'distinctFrom':
      return compare(syntax.left, '<>', syntax.right);
    case 'between':
      compare(syntax.operand, '>=', syntax.low);
      return compare(syntax.operand, '<=', syntax.high);
    case 'inList':
      return syntax.items.forEach((item) => compare(syntax.operand, '=', item));
    case 'like': {
      const pattern = asText(syntax.pattern, syntax.operand);
      const domain = hinted(readValue(syntax.operand, reader), TEXT);
      hinted(readValue(pattern, reader), TEXT);
      const constant = constantOf(pattern)?.replaceAll('%', '').replaceAll('_', 'x');
      if (constant) domain.root.tests.push({ operator: isNegative ? '<>' : '=', constant });
      return;
    }
    case 'inQuery':
      return readMembership(syntax.operand, syntax.query, isNegative ? 'not in' : 'in', reader);
    case 'quantified': {
      const { operand, operator, source } = syntax;
      if (source.kind === 'query') {
        return readMembership(operand, source, senseOf(syntax, isNegative), reader);
      }
      if (source.kind === 'array') {
        return source.items.forEach((item) => compare(operand, operator, item));
      }
      readValue(source, reader).items().merge(readValue(operand, reader));
      return;
    }
    case 'exists':
      reader.subquery(syntax.query);
      return;
    case 'is':
      if (syntax.test !== 'null') {
        return readCondition(syntax.operand, reader, isNegative !== (syntax.test === 'false'));
      }
      for (const item of rowItems(syntax.operand)) {
        const { tests } = readValue(item, reader).root;
        if (!isNegative) tests.push({ operator: 'is null' });
      }
      return;
    default:
      return compare(syntax, '=', { kind: 'boolean', value: true, span: syntax.span });
  }
}

function oneOf(choices: readonly Expression[], reader: Reader): Domain {
  return choices.reduce((all, choice) => all.merge(readValue(choice, reader)), new Domain());
}

function readCall(call: Call, reader: Reader): Domain {
  const name = call.name.text;
  if (call.filter) readCondition(call.filter, reader);
  for (const part of nearestSyntax([call.orderBy, call.over])) {
    readValue(part as Expression, reader);
  }
  if (CHOOSERS.has(name)) return oneOf(call.args, reader);
  if (CONDITIONALS.has(name) && call.args.length > 0) {
    readCondition(call.args[0], reader);
    return oneOf(call.args.slice(1), reader);
  }
  const inner = isAggregateName(name) && !call.over ? reader.withinAggregate() : reader;
  return resultOfCall(
    name,
    call.args.map((arg) => readValue(arg, inner)),
  );
}

export function readValue(syntax: Expression, reader: Reader): Domain {
  switch (syntax.kind) {
    case 'name':
      return isPlainlyText(syntax)
        ? readValue(quotedAsText(syntax), reader)
        : reader.column(syntax.parts, syntax.span);
    case 'boolean':
      return hinted(new Domain(), BOOLEAN);
    case 'number':
    case 'string':
      return hinted(new Domain(), typeOfConstant(syntax));
    case 'subquery':
      return reader.subquery(syntax.query).at(0) ?? new Domain();
    case 'call':
      return readCall(syntax, reader);
    case 'case': {
      const { operand, whens, otherwise } = syntax;
      for (const { when } of whens) {
        if (operand) readComparison(operand, '=', when, reader);
        else readCondition(when, reader);
      }
      const results = [...whens.map(({ then }) => then), ...(otherwise ? [otherwise] : [])];
      return oneOf(
        results.map((result) => asText(result, operand ?? whens[0].when)),
        reader,
      );
    }
    case 'cast':
      return resultOfCast(readValue(syntax.operand, reader), syntax.type);
    case 'operator':
      return resultOfOperator(
        syntax.operator,
        syntax.operands.map((operand) => readValue(operand, reader)),
      );
    case 'subscript': {
      const array = readValue(syntax.operand, reader);
      readValue(syntax.index, reader);
      if (syntax.index.kind === 'string') array.markNested();
      return array.items();
    }
    case 'opaque': {
      const operands = syntax.operands.map((operand) => readValue(operand, reader));
      if (syntax.isPart) operands[0].markNested();
      return new Domain();
    }
    case 'array': {
      const array = new Domain();
      array.items().merge(oneOf(syntax.items, reader));
      return array;
    }
    case 'arrayQuery':
      reader.subquery(syntax.query);
      return new Domain();
    case 'star':
      reader.star(syntax);
      return new Domain();
    case 'null':
    case 'default':
    case 'parameter':
    case 'row':
      for (const part of syntaxChildren(syntax)) readValue(part as Expression, reader);
      return new Domain();
    default:
      readCondition(syntax, reader);
      return hinted(new Domain(), BOOLEAN);
  }
}
