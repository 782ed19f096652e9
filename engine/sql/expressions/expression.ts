/** A Pratt parser: an operand, then each operator that binds more tightly than the caller's. */
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Expression } from '../syntax.ts';
import { castOf } from './build.ts';
import { parseCollation } from './collation.ts';
import { parseOperand } from './operand.ts';
import { POWER } from './precedence.ts';
import {
  COMPARISONS,
  MEMBERSHIP_WORDS,
  parseComparison,
  parseIs,
  parseMembership,
} from './predicates.ts';
import { parseTypeName } from './typeName.ts';

interface Infix {
  readonly power: number;
  /** Reads from the operator. `start` is where `left` began, with any parentheses. */
  readonly parse: (p: Parser, left: Expression, start: number) => Expression;
}

const SYNONYMS = new Map(Object.entries({ mod: '%', '**': '^' }));

function binary(power: number): Infix {
  return {
    power,
    parse(p, left, start) {
      const token = p.take();
      if (token.key === '^') {
        p.noteReading(
          '^ was read as a power, as in PostgreSQL. In MySQL, Spark and SQL Server it is bitwise XOR.',
          token,
        );
      }
      if (p.atAny('any', 'some', 'all')) {
        throw p.unsupported(`${token.key} ${p.token.key}`.toUpperCase());
      }
      const operator = SYNONYMS.get(token.key) ?? token.key;
      return {
        kind: 'operator',
        operator,
        operands: [left, p.expression(power)],
        span: p.spanFrom(start),
      };
    },
  };
}

function chain(kind: 'and' | 'or', ...spellings: string[]): Infix {
  return {
    power: POWER[kind],
    parse(p, left, start) {
      const operands = [left];
      while (p.acceptAny(kind, ...spellings)) operands.push(p.expression(POWER[kind]));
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
    const [left, right] = [first, p.expression(POWER.xor)].map((side) =>
      castOf(side, 'boolean', side.span),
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
    if (p.atAny('any', 'some', 'all')) throw p.unsupported(`LIKE ${p.token.key.toUpperCase()}`);
    const operator = key.endsWith('*') ? 'ilike' : 'like';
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
  parse(p, operand) {
    const { start } = p.take();
    const { name, isBinary } = parseCollation(p);
    if (isBinary) return operand;
    throw p.unsupported(
      `COLLATE ${name}`,
      p.spanFrom(start),
      'Text is always compared by code point.',
    );
  },
};

const is: Infix = { power: POWER.is, parse: parseIs };
const membership: Infix = { power: POWER.membership, parse: parseMembership };

function each(keys: string, infix: Infix): [string, Infix][] {
  return [...wordSet(keys)].map((key) => [key, infix]);
}

const INFIXES = new Map<string, Infix>([
  ['or', chain('or')],
  ['xor', xor],
  ...each('and &&', chain('and', '&&')),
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
  ...each('|| & | # << >> ~ ~* !~ !~*', binary(POWER.other)),
  ...each('+ -', binary(POWER.sum)),
  ...each('* / % div mod', binary(POWER.product)),
  ...each('^ **', binary(POWER.exponent)),
  ['collate', collate],
  ['::', cast],
  ['[', refused('A subscript', POWER.cast)],
  ...each('. :', refused('Selecting a field of a value', POWER.cast)),
  ['overlaps', refused('OVERLAPS')],
  ['|>', refused('Pipe syntax')],
  ...[...wordSet('-> ->> #> #>> @> <@ <-> ^@ // :=')].map((key): [string, Infix] => [
    key,
    refused(`The operator ${key}`),
  ]),
]);

/** Operators that are also ordinary aliases, as in `SELECT a % b mod FROM t`. */
const ALSO_ALIASES = wordSet('div mod xor regexp rlike glob overlaps');

function infixAt(p: Parser): Infix | undefined {
  const { key } = p.token;
  switch (key) {
    case 'not':
      if (p.peek().key === 'null') return is;
      return MEMBERSHIP_WORDS.has(p.peek().key) ? membership : undefined;
    case 'global':
      return p.at(key, 'in') || p.at(key, 'not', 'in') ? membership : undefined;
    case 'at':
      return p.at(key, 'time', 'zone') ? refused('AT TIME ZONE', POWER.collate) : undefined;
    case 'operator':
      return p.at(key, '(') ? refused('OPERATOR(...)') : undefined;
    default:
      if (!ALSO_ALIASES.has(key)) return INFIXES.get(key);
      return p.peek().kind === 'end' || [',', ')', ';', 'from'].includes(p.peek().key)
        ? undefined
        : INFIXES.get(key);
  }
}

export function parseExpression(p: Parser, floor: number): Expression {
  return p.nested(() => {
    const { start } = p.token;
    let left = parseOperand(p);
    for (let infix = infixAt(p); infix && infix.power > floor; infix = infixAt(p)) {
      p.deepen();
      left = infix.parse(p, left, start);
    }
    return left;
  });
}
