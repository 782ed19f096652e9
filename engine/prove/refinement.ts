/** Teaches the solver what uninterpreted functions really give, after a model that was not real. */
import type { Clues } from '../search/clues.ts';
import { Random } from '../search/random.ts';
import { anyCharacter } from '../search/strings.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Encoder } from './encoder.ts';
import { plainValues, slotsOf, type Reading } from './models.ts';
import { all, and, any, or } from './smt/logic.ts';
import { YES, type Term } from './smt/term.ts';
import { isConstant } from './values/constants.ts';
import { areAlike, areIdentical, domainOf, type Symbolic } from './values/symbolic.ts';

const PLAIN_VALUES = 3;
const MATCHES_OF_A_PATTERN = 4;
const MOST_KNOWN_VALUES = 40;
/** Adding 1 to it changes nothing. */
const HUGE = 2 ** 60;

/** True statements of each call's result for the arguments that it had in the model. */
export function lemmasFrom({ approximations }: Encoder, reading: Reading): Term[] {
  return approximations.flatMap(({ args, lemmaAt }) => {
    const values = args.map((arg) => reading.valueOf(arg));
    return lemmaAt && values.every((value) => value !== undefined) ? lemmaAt(values) : [];
  });
}

/** The solver cannot make up a text that meets a pattern, so it is offered some. */
function samplesOf(type: SqlType, clues: Clues): Value[] {
  const plain = plainValues(type, PLAIN_VALUES);
  if (type.category !== 'text') {
    return [...plain, ...type.oddSamples.map((text) => type.parse(text))];
  }
  const random = new Random(1);
  const matches = clues
    .familyOf('text')
    .patterns.flatMap((pattern) =>
      Array.from({ length: MATCHES_OF_A_PATTERN }, () =>
        pattern(random, () => anyCharacter(random)),
      ),
    );
  return [...plain, ...matches, 'ab', ...type.oddSamples];
}

/** That each column of floats has huge values that cancel out, which is where rounding shows. */
export function cancellation(encoder: Encoder): Term {
  const { tables, constants } = encoder;
  const wishes = tables.tables.flatMap((table) =>
    tables.own(table).flatMap(({ present, cell }, i) =>
      [...tables.touched(table)]
        .map(cell)
        .filter(({ type }) => domainOf(type) === 'float')
        .map((each) => and(present, areAlike(each, constants.encode((-1) ** i * HUGE, each.type)))),
    ),
  );
  return all(wishes);
}

export interface Pool {
  /** That every text, and the like, is a known one. */
  readonly wish: Term;
  /** The results of the calls that read one such value, for each of them. */
  readonly lemmas: readonly Term[];
}

export function poolFor(encoder: Encoder, clues: Clues): Pool {
  const { approximations, constants } = encoder;
  const isRanked = ({ type }: Symbolic): boolean => domainOf(type) === 'ranked' && !type.isOpaque;
  const runnable = approximations.filter(({ lemmaAt }) => lemmaAt);
  const types = new Set(
    runnable.flatMap(({ args }) => args.filter(isRanked).map(({ type }) => type)),
  );
  const known = new Map<SqlType, Value[]>();
  for (const type of types) {
    for (const value of samplesOf(type, clues)) {
      constants.encode(value, type);
    }
    known.set(
      type,
      constants
        .rankingOf(type)
        .ranks.flatMap(({ values }) => values)
        .slice(0, MOST_KNOWN_VALUES),
    );
  }
  const choices = slotsOf(encoder).map(({ cell }) => {
    const values = known
      .get(cell.type)
      ?.map((value) => areIdentical(cell, constants.encode(value, cell.type)));
    return values ? or(cell.isNull, any(values)) : YES;
  });
  const lemmas = runnable.flatMap(({ args, lemmaAt }) => {
    const [open, ...others] = args.filter((arg) => !isConstant(arg));
    if (!lemmaAt || !open || others.length > 0) {
      return [];
    }
    return (known.get(open.type) ?? []).map((value) =>
      lemmaAt(args.map((arg) => (arg === open ? value : (constants.decode(arg) ?? null)))),
    );
  });
  return { wish: all(choices), lemmas };
}
