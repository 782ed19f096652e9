/** What is known of the rows at one place in a plan, and the facts that follow. */
import { lazily } from '../../plan/memo.ts';
import { listed, say, type Phrase } from '../../plan/phrase.ts';
import { deferred, mayBeNull, neverNull, type Nullability, type ReasonKind } from '../fact.ts';
import { all, type Formula } from '../logic/formula.ts';
import { formulaOf, Theory, type Statement } from '../logic/theory.ts';
import type { SymbolicValue } from './value.ts';

const MOST_NAMED = 4;

/** Something that is true of every row. */
export interface Premise extends Statement {
  readonly kind: ReasonKind;
  /** What makes it true, as in "the filter x > 0". */
  readonly source: () => Phrase;
}

/** Worked out only when a question needs them. */
export type Premises = () => readonly Premise[];

export const NO_PREMISES: Premises = () => [];

export function allHold(premises: readonly Premise[]): Formula {
  return all(premises.map(formulaOf));
}

export function onlyWhen(condition: Formula, premises: readonly Premise[]): readonly Premise[] {
  if (condition === true) return premises;
  return premises.map((premise) => ({ ...premise, when: all([condition, premise.when ?? true]) }));
}

/** "the filter x > 0 rules out", or "a and b together rule out". */
export function rulingOut(premises: readonly Premise[]): Phrase {
  const sources = [...new Set(premises.map(({ source }) => source))];
  const named = sources.slice(0, MOST_NAMED).map((source) => source());
  if (sources.length === 1) return say`${named[0]} rules out`;
  const more = sources.length > MOST_NAMED ? [`${sources.length - MOST_NAMED} more`] : [];
  return say`${listed([...named, ...more])} together rule out`;
}

/** The rarer kind says more: a CHECK is often used along with a filter. */
export function kindAmong(premises: readonly Premise[]): ReasonKind {
  return premises.find(({ kind }) => kind !== 'filtered')?.kind ?? 'filtered';
}

function ruledOutBy(premises: readonly Premise[]): Nullability {
  if (premises.length === 0) {
    return neverNull('logic', () => say`wherever one part of it is NULL, another part decides it`);
  }
  const [{ kind, source }] = premises;
  return neverNull(kindAmong(premises), () =>
    premises.length === 1 && kind === 'filtered'
      ? say`${source()} drops its NULLs`
      : say`${rulingOut(premises)} NULL`,
  );
}

const UNDECIDED = mayBeNull('logic', () => say`it is too involved to rule NULL out`);

export class Given {
  readonly premises: Premises;
  private readonly assumed: Formula;
  private readonly theory: () => Theory<Premise>;
  private facts?: Map<SymbolicValue, Nullability>;

  constructor(
    premises: Premises,
    assumed: Formula = true,
    theory = lazily(() => new Theory(premises())),
  ) {
    this.premises = premises;
    this.assumed = assumed;
    this.theory = theory;
  }

  with(more: Premises): Given {
    if (more === NO_PREMISES) return this;
    return new Given(lazily(() => [...this.premises(), ...more()]));
  }

  /** Narrowed to the rows for which the formula holds, as within a branch of a CASE. */
  assuming(formula: Formula): Given {
    return new Given(this.premises, all([this.assumed, formula]), this.theory);
  }

  /** The premises that rule the formula out. Nothing, if it may hold. */
  refutation(formula: Formula): readonly Premise[] | undefined {
    return formula === false ? [] : this.theory().refutation(all([this.assumed, formula]));
  }

  allows(formula: Formula): boolean {
    return !this.refutation(formula);
  }

  factOf(value: SymbolicValue): Nullability {
    const known = this.facts?.get(value);
    if (known) return known;
    const premises = this.refutation(value.isNull);
    const fact = deferred(() => {
      const reason = value.reason(this);
      if (premises) return reason.nullable ? ruledOutBy(premises) : reason;
      return reason.nullable ? reason : UNDECIDED;
    }, !premises);
    (this.facts ??= new Map()).set(value, fact);
    return fact;
  }
}
