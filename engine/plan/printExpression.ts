/** Expressions as people would write them. */
import { groupBy } from '../base/groups.ts';
import { BOOLEAN } from '../types/index.ts';
import { toSqlLiteral } from '../types/literals.ts';
import { columnsIn } from './columns.ts';
import {
  isLiteral,
  type Call,
  type Case,
  type Column,
  type Expr,
  type Quantified,
  type Subquery,
} from './expression.ts';
import { expanded, isShared, standIn, type Shared } from './shared.ts';
import { partsOf } from './traverse.ts';

export interface Labels {
  column(column: Column): string;
  subquery(subquery: Subquery): string;
}

/** PostgreSQL's name for a select item that has none. */
export const NAMELESS = '?column?';

/** In a plan a question mark means "may be NULL", so the nameless go by another name. */
export function shortName({ name }: Column): string {
  return name === NAMELESS ? 'expr' : name;
}

export function qualifiedName(column: Column): string {
  return column.table === undefined ? shortName(column) : `${column.table}.${shortName(column)}`;
}

/** The shortest labels that tell these columns apart. */
export function labelsAmong(
  columns: readonly Column[],
  subqueries: readonly Subquery[] = [],
): Labels {
  const byName = groupBy(new Set(columns), ({ name }) => name);
  return {
    column(column) {
      const namesakes = byName.get(column.name) ?? [];
      if (namesakes.every((other) => other === column)) return shortName(column);
      const older = namesakes.filter(({ table, id }) => table === column.table && id < column.id);
      return qualifiedName(column) + (older.length > 0 ? `#${older.length + 1}` : '');
    },
    subquery: (subquery) =>
      subqueries.length > 1 ? `(subquery ${subqueries.indexOf(subquery) + 1})` : '(subquery)',
  };
}

const LONGEST_ALIAS = 3;

/** A short alias is worth its space even where the name alone would do. */
export function withShortAliases(shortest: Labels): Labels {
  return {
    ...shortest,
    column(column) {
      const label = shortest.column(column);
      const hasShortAlias = (column.table?.length ?? Infinity) <= LONGEST_ALIAS;
      return label === shortName(column) && hasShortAlias ? qualifiedName(column) : label;
    },
  };
}

export const BINDING = {
  or: 1,
  and: 2,
  not: 3,
  test: 4,
  other: 5,
  sum: 6,
  product: 7,
  power: 8,
  atom: 9,
};

export type Printed = readonly [text: string, binding: number];

function bindingOf(operator: string): number {
  if (operator === '+' || operator === '-') return BINDING.sum;
  if (operator === '^') return BINDING.power;
  return ['*', '/', '%'].includes(operator) ? BINDING.product : BINDING.other;
}

export class Printer {
  protected readonly mostListItems: number = 20;
  private readonly labels: Labels;

  constructor(labels: Labels) {
    this.labels = labels;
  }

  /** In parentheses, unless it binds more tightly than `around`. */
  text(expr: Expr, around = 0): string {
    const [text, binding] = this.print(expr);
    return binding > around ? text : `(${text})`;
  }

  private list(exprs: readonly Expr[]): string {
    const shown = exprs.slice(0, this.mostListItems).map((expr) => this.text(expr));
    const rest = exprs.length - shown.length;
    return (rest > 0 ? [...shown, `… ${rest} more`] : shown).join(', ');
  }

  protected print(expr: Expr): Printed {
    switch (expr.kind) {
      case 'literal':
        return [toSqlLiteral(expr.value, expr.type), BINDING.atom];
      case 'column':
        return [this.labels.column(expr.column), BINDING.atom];
      case 'call':
        return isShared(expr) ? [this.shared(expr), BINDING.atom] : this.call(expr);
      case 'parameter':
        return [expr.text, BINDING.atom];
      case 'cast':
        if (expr.implicit) return this.print(expr.operand);
        return [`CAST(${this.text(expr.operand)} AS ${expr.to.name})`, BINDING.atom];
      case 'compare':
        return this.test(expr.left, `${expr.operator} ${this.text(expr.right, BINDING.test)}`);
      case 'and':
      case 'or': {
        const operands = expr.operands.map((operand) => this.text(operand, BINDING.and));
        return [operands.join(` ${expr.kind.toUpperCase()} `), BINDING[expr.kind]];
      }
      case 'not':
        return this.negation(expr.operand);
      case 'is': {
        const test = toSqlLiteral(expr.test, BOOLEAN);
        return this.test(expr.operand, `IS ${expr.negated ? 'NOT ' : ''}${test}`);
      }
      case 'case':
        return [this.case(expr), BINDING.atom];
      case 'coalesce':
        return [`COALESCE(${this.list(expr.operands)})`, BINDING.atom];
      case 'inList':
        return this.test(expr.operand, `IN (${this.list(expr.items)})`);
      case 'scalar':
        return [this.labels.subquery(expr), BINDING.atom];
      case 'exists':
        return [`EXISTS ${this.labels.subquery(expr)}`, BINDING.atom];
      case 'quantified':
        return this.quantified(expr, quantifierOf(expr));
    }
  }

  private test(operand: Expr, rest: string): Printed {
    return [`${this.text(operand, BINDING.test)} ${rest}`, BINDING.test];
  }

  private negation(operand: Expr): Printed {
    if (operand.kind === 'inList') {
      return this.test(operand.operand, `NOT IN (${this.list(operand.items)})`);
    }
    if (operand.kind === 'quantified' && quantifierOf(operand) === 'IN') {
      return this.quantified(operand, 'NOT IN');
    }
    const [text, binding] = this.print(operand);
    return [binding === BINDING.atom ? `NOT ${text}` : `NOT(${text})`, BINDING.not];
  }

  private quantified(expr: Quantified, quantifier: string): Printed {
    const rest = `${quantifier} ${this.labels.subquery(expr)}`;
    if (expr.operands.length === 1) return this.test(expr.operands[0], rest);
    return [`(${this.list(expr.operands)}) ${rest}`, BINDING.test];
  }

  private case({ branches, otherwise, asIf }: Case): string {
    if (asIf && branches.length === 1) {
      return `IF(${this.list([branches[0].when, branches[0].result, otherwise])})`;
    }
    const whens = branches.map(
      ({ when, result }) => `WHEN ${this.text(when)} THEN ${this.text(result)}`,
    );
    const last = isLiteral(otherwise, null) ? [] : [`ELSE ${this.text(otherwise)}`];
    return ['CASE', ...whens, ...last, 'END'].join(' ');
  }

  /** As SQL would name a value in order to mention it twice. */
  private shared(expr: Shared): string {
    const repeated = expr.args.slice(0, expr.template.repeated);
    const items = repeated.map((arg, i) => `${this.text(arg)} AS v${i + 1}`);
    const args = expr.args.map((arg, i) =>
      i < repeated.length ? standIn(arg, { spell: () => `once.v${i + 1}` }) : arg,
    );
    return `(SELECT ${this.text(expanded(expr, args))} FROM (SELECT ${items.join(', ')}) AS once)`;
  }

  private call({ fn: { name, spell }, args }: Call): Printed {
    if (spell) {
      const operand = (i: number, place?: 'postfix'): string =>
        this.text(args[i], place ? BINDING.power : 0);
      return [spell(operand, args.length), BINDING.atom];
    }
    if (name === 'like' || name === 'ilike') {
      const [pattern, escape] = args.slice(1).map((arg) => this.text(arg, BINDING.test));
      const rest = escape ? `${pattern} ESCAPE ${escape}` : pattern;
      return this.test(args[0], `${name.toUpperCase()} ${rest}`);
    }
    if (/^\w/.test(name) || args.length === 0 || args.length > 2) {
      return [`${name}(${this.list(args)})`, BINDING.atom];
    }
    if (args.length === 1) {
      const operand = this.text(args[0], BINDING.power);
      const text = operand.startsWith('-') ? `${name}(${operand})` : name + operand;
      return [text, name === '~' ? BINDING.other : BINDING.product];
    }
    const binding = bindingOf(name);
    return [`${this.text(args[0], binding - 1)} ${name} ${this.text(args[1], binding)}`, binding];
  }
}

/** `IN`, or an operator with its quantifier, as in `> ALL`. */
export function quantifierOf({ operator, quantifier }: Quantified): string {
  if (operator === '=' && quantifier === 'any') return 'IN';
  return `${operator} ${quantifier.toUpperCase()}`;
}

function labelsWithin(expr: Expr): Labels {
  const labels = withShortAliases(labelsAmong(columnsIn(expr)));
  const written = new Map(
    partsOf(expr).flatMap((part) =>
      part.kind === 'column' && part.qualifier
        ? [[part.column, `${part.qualifier}.${shortName(part.column)}`]]
        : [],
    ),
  );
  return { ...labels, column: (column) => written.get(column) ?? labels.column(column) };
}

export function printExpression(expr: Expr, labels = labelsWithin(expr)): string {
  return new Printer(labels).text(expr);
}
