/** A Pratt parser: an operand, then each operator that binds more tightly than the caller's. */
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Expression } from '../syntax.ts';
import { callOf, castOf, opaqueOf, opaqueTest, negatedIf } from './build.ts';
import { parseField, parseSubscript } from './nested.ts';
import { parseAmpersands, parseOperatorSymbol } from './symbols.ts';
import { rowItems } from '../walk.ts';
import { parseCollation } from './collation.ts';
import { parseOperand } from './operand.ts';
import { POWER, powerOf } from './precedence.ts';
import {
  COMPARISONS,
  MEMBERSHIP_WORDS,
  parseComparison,
  parseIs,
  parseMembership,
  parseQuantifiedTest,
  atQuantifier,
} from './predicates.ts';
import { parseTypeName } from './typeName.ts';

interface Infix {
  readonly power: number;
  /** Reads from the operator. `start` is where `left` began, with any parentheses. */
  readonly parse: (p: Parser, left: Expression, start: number) => Expression;
}

const SYNONYMS = new Map(Object.entries({ mod: '%', '**': '^' }));

/** A comparison that was written as `OPERATOR(pg_catalog.=)`. */
function comparisonWith(p: Parser, symbol: string, left: Expression, start: number): Expression {
  const operator = COMPARISONS.get(symbol) ?? '=';
  const right = p.expression(POWER.other);
  return { kind: 'comparison', operator, left, right, span: p.spanFrom(start) };
}

function binary(power: number): Infix {
  return {
    power,
    parse(p, left, start) {
      const { token } = p;
      const floor = powerOf(p, power);
      const symbol = parseOperatorSymbol(p);
      if (token.key === '^') {
        p.note(token, 'caret-as-power');
      }
      if (atQuantifier(p)) return parseQuantifiedTest(p, symbol, left, start);
      const operator = SYNONYMS.get(symbol) ?? symbol;
      if (COMPARISONS.has(operator)) return comparisonWith(p, operator, left, start);
      return {
        kind: 'operator',
        operator,
        operands: [left, p.expression(floor)],
        span: p.spanFrom(start),
      };
    },
  };
}

function chain(kind: 'and' | 'or'): Infix {
  return {
    power: POWER[kind],
    parse(p, left, start) {
      const operands = [left];
      while (p.accept(kind)) operands.push(p.expression(POWER[kind]));
      return { kind, operands, span: p.spanFrom(start) };
    },
  };
}

function refused(feature: string, power: number = POWER.other): Infix {
  return {
    power,
    parse(p) {
      throw p.unsupported(feature);
    },
  };
}

const xor: Infix = {
  power: POWER.xor,
  parse(p, first, start) {
    p.take();
    // Under a dialect, NOT reads its operand as any other condition is read.
    const [left, right] = [first, p.expression(POWER.xor)].map((side) =>
      p.grammar ? negatedIf(true, side) : castOf(side, 'boolean', side.span),
    );
    return { kind: 'comparison', operator: '<>', left, right, span: p.spanFrom(start) };
  },
};

const nullSafeEquals: Infix = {
  power: POWER.comparison,
  parse(p, left, start) {
    p.take();
    return {
      kind: 'distinctFrom',
      negated: true,
      left,
      right: p.expression(POWER.comparison),
      span: p.spanFrom(start),
    };
  },
};

/** `~~` and its kin are how PostgreSQL prints LIKE in a dump. */
const likeSymbol: Infix = {
  power: POWER.other,
  parse(p, operand, start) {
    const { key } = p.take();
    const operator = key.endsWith('*') ? 'ilike' : 'like';
    if (atQuantifier(p)) {
      return parseQuantifiedTest(
        p,
        key.startsWith('!') ? `not ${operator}` : operator,
        operand,
        start,
      );
    }
    const pattern = p.expression(POWER.other);
    return {
      kind: 'like',
      operator,
      operand,
      pattern,
      negated: key.startsWith('!'),
      span: p.spanFrom(start),
    };
  },
};

const cast: Infix = {
  power: POWER.cast,
  parse(p, operand, start) {
    p.take();
    return { kind: 'cast', operand, type: parseTypeName(p), span: p.spanFrom(start) };
  },
};

const collate: Infix = {
  power: POWER.collate,
  parse(p, operand, start) {
    p.take();
    const { name, isBinary, isAsciiCased } = parseCollation(p);
    const own = name.toLowerCase();
    if (p.grammar?.collations?.has(own)) {
      return callOf(`collate ${own}`, [operand], p.spanFrom(start));
    }
    if (p.grammar?.comparesBytes === false) {
      const span = p.spanFrom(start);
      return {
        kind: 'cast',
        operand,
        type: { name: 'text', args: [], collation: name, span },
        span,
      };
    }
    if (isAsciiCased) return callOf('collate', [operand], p.spanFrom(start));
    if (isBinary) return operand;
    return opaqueOf(`COLLATE ${name}`, `collate_${name}`, [operand], p.spanFrom(start));
  },
};

const atTimeZone: Infix = {
  power: POWER.collate,
  parse(p, operand, start) {
    p.expect('at', 'time', 'zone');
    const zone = p.expression(POWER.collate);
    return callOf('timezone', [zone, operand], p.spanFrom(start));
  },
};

const overlaps: Infix = {
  power: POWER.other,
  parse(p, left, start) {
    p.take();
    const ends = [left, p.expression(POWER.other)].flatMap(rowItems);
    return opaqueTest('overlaps', ends, p.spanFrom(start));
  },
};

const otherOperator = binary(POWER.other);
const field: Infix = { power: POWER.cast, parse: parseField };
const is: Infix = { power: POWER.is, parse: parseIs };
const membership: Infix = { power: POWER.membership, parse: parseMembership };

function each(keys: string, infix: Infix): [string, Infix][] {
  return [...wordSet(keys)].map((key) => [key, infix]);
}

const INFIXES = new Map<string, Infix>([
  ['or', chain('or')],
  ['xor', xor],
  ['and', chain('and')],
  ['&&', { power: POWER.ampersands, parse: parseAmpersands }],
  ...each('is isnull notnull', is),
  ...[...COMPARISONS].map(([key, operator]): [string, Infix] => [
    key,
    {
      power: POWER.comparison,
      parse: (p, left, start) => parseComparison(p, left, start, operator),
    },
  ]),
  ['<=>', nullSafeEquals],
  ...each([...MEMBERSHIP_WORDS].join(' '), membership),
  ...each('~~ ~~* !~~ !~~*', likeSymbol),
  ...each('+ -', binary(POWER.sum)),
  ...each('* / % // div mod', binary(POWER.product)),
  ...each('^ **', binary(POWER.exponent)),
  ['collate', collate],
  ['::', cast],
  ['[', { power: POWER.cast, parse: parseSubscript }],
  ['.', field],
  ['overlaps', overlaps],
  ['|>', refused('Pipe syntax')],
]);

/** Any other symbol of these characters is an operator too. */
const OPERATOR = /^(?!=>$|!$)[-+*/<>=~!@#%^&|?]+$/;

/** Operators that are also ordinary aliases, as in `SELECT a % b mod FROM t`. */
const ALSO_ALIASES = wordSet('div mod xor regexp rlike glob overlaps');

function infixAt(p: Parser, left: Expression): Infix | undefined {
  const { key, kind, text } = p.token;
  if (kind === 'parameter') {
    return text === '?' || text.startsWith('@@') ? otherOperator : undefined;
  }
  switch (key) {
    case 'not':
      if (p.peek().key === 'null') return is;
      return MEMBERSHIP_WORDS.has(p.peek().key) ? membership : undefined;
    case 'global':
      return p.at(key, 'in') || p.at(key, 'not', 'in') ? membership : undefined;
    case 'at':
      return p.at(key, 'time', 'zone') ? atTimeZone : undefined;
    case 'operator':
      return p.at(key, '(') ? otherOperator : undefined;
    case ':':
      // After a number or a string, it is a slice's or a key's.
      return left.kind === 'number' ||
        left.kind === 'string' ||
        p.peek().kind === 'number' ||
        p.peek().key === ']'
        ? undefined
        : field;
    default:
      if (!ALSO_ALIASES.has(key)) {
        return INFIXES.get(key) ?? (OPERATOR.test(key) ? otherOperator : undefined);
      }
      return p.peek().kind === 'end' || [',', ')', ';', 'from'].includes(p.peek().key)
        ? undefined
        : INFIXES.get(key);
  }
}

export function parseExpression(p: Parser, floor: number): Expression {
  return p.nested(() => {
    const { start } = p.token;
    let left = parseOperand(p);
    for (
      let infix = infixAt(p, left);
      infix && powerOf(p, infix.power) > floor;
      infix = infixAt(p, left)
    ) {
      p.deepen();
      left = infix.parse(p, left, start);
    }
    return left;
  });
}
