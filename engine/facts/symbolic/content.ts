/** What is known of a value where it is not NULL: how it compares with constants. */
import { BIGINT, BOOLEAN } from '../../types/index.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { all, alternatives, any, not, variable, type Formula } from '../logic/formula.ts';

export const MOST_CONSTANTS = 32;

/** The value is `value` whenever `when` holds. */
export interface Constant {
  readonly when: Formula;
  readonly value: Value;
}

export interface Content {
  /** At most one of them holds. */
  readonly constants: readonly Constant[];
  isBelow(bound: Value, orEqual: boolean): Formula;
}

export function truthContent(truth: Formula): Content {
  const constants = [
    { when: truth, value: true },
    { when: not(truth), value: false },
  ];
  return {
    constants: constants.filter(({ when }) => when !== false),
    isBelow: (bound, orEqual) => (bound === orEqual ? orEqual : not(truth)),
  };
}

export function truthOf(content: Content): Formula {
  return not(content.isBelow(true, false));
}

interface Cut {
  readonly bound: Value;
  readonly orEqual: boolean;
  readonly isBelow: Formula;
}

/** Each new cut is built from its neighbours, so that `x < 1` implies `x < 2` with no premise. */
class OrderedContent implements Content {
  readonly constants: readonly Constant[];
  private readonly type: SqlType;
  private readonly cuts: Cut[] = [];

  constructor(type: SqlType, constants: readonly Constant[], least?: Value) {
    this.type = type;
    this.constants = constants;
    if (least !== undefined) this.cuts.push({ bound: least, orEqual: false, isBelow: false });
  }

  isBelow(bound: Value, orEqual: boolean): Formula {
    const { compare } = this.type;
    const below = this.constants.filter(({ value }) => compare(value, bound) < Number(orEqual));
    const isOther = not(any(this.constants.map(({ when }) => when)));
    const otherIsBelow = isOther && all([isOther, this.cut(bound, orEqual)]);
    return any([...below.map(({ when }) => when), otherIsBelow]);
  }

  private cut(bound: Value, orEqual: boolean): Formula {
    const { compare } = this.type;
    const order = (cut: Cut): number =>
      compare(cut.bound, bound) || Number(cut.orEqual) - Number(orEqual);
    const at = this.cuts.filter((cut) => order(cut) < 0).length;
    const next = this.cuts.at(at);
    if (next && order(next) === 0) return next.isBelow;
    if (this.cuts.length > 2 * MOST_CONSTANTS) return variable();
    const belowPrevious = at > 0 && this.cuts[at - 1].isBelow;
    const isBelow = any([belowPrevious, all([variable(), next?.isBelow ?? true])]);
    this.cuts.splice(at, 0, { bound, orEqual, isBelow });
    return isBelow;
  }
}

/** An enum is always one of its labels, so a CASE that lists them all needs no ELSE. */
function labelContent(type: SqlType, labels: readonly string[]): Content {
  const isLabel = labels.length <= MOST_CONSTANTS ? alternatives(labels.length) : [];
  return new OrderedContent(
    type,
    isLabel.map((when, i) => ({ when, value: labels[i] })),
  );
}

/** One of the constants, or else any value of the type. */
export function contentOf(type: SqlType, constants: readonly Constant[] = []): Content {
  if (type.labels && constants.length === 0) return labelContent(type, type.labels);
  if (type.base !== BOOLEAN) return new OrderedContent(type, constants);
  const whenIs = (truth: boolean): Formula =>
    any(constants.filter(({ value }) => value === truth).map(({ when }) => when));
  return truthContent(any([whenIs(true), all([not(whenIs(false)), variable()])]));
}

export function countContent(isZero: Formula): Content {
  return new OrderedContent(BIGINT, [{ when: isZero, value: 0 }], 1);
}

/** That of the branch which is taken. At most one is. */
export function chosenContent(
  branches: readonly Readonly<{ taken: Formula; content: Content }>[],
): Content {
  const constants = branches.flatMap(({ taken, content }) =>
    content.constants.map(({ when, value }) => ({ when: all([taken, when]), value })),
  );
  // Branches may share a value, level upon level, which must then be asked only once.
  const cuts: Cut[] = [];
  return {
    constants: constants.slice(0, MOST_CONSTANTS),
    isBelow(bound, orEqual) {
      const known = cuts.find((cut) => cut.bound === bound && cut.orEqual === orEqual);
      if (known) return known.isBelow;
      const isBelow = any(
        branches.map(({ taken, content }) => all([taken, content.isBelow(bound, orEqual)])),
      );
      cuts.push({ bound, orEqual, isBelow });
      return isBelow;
    },
  };
}
