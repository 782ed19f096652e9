/** Propositional formulas. Constants fold away as a formula is built. */

export type Formula = boolean | Compound;

/** A variable is told from another by its identity alone. */
export type Compound =
  | Readonly<{ kind: 'variable' }>
  | Readonly<{ kind: 'not'; operand: Compound }>
  | Readonly<{ kind: 'all'; operands: readonly Compound[] }>;

export function variable(): Formula {
  return { kind: 'variable' };
}

export function negated(formula: Compound): Compound {
  return formula.kind === 'not' ? formula.operand : { kind: 'not', operand: formula };
}

export function not(formula: Formula): Formula {
  return typeof formula === 'boolean' ? !formula : negated(formula);
}

export function all(formulas: readonly Formula[]): Formula {
  if (formulas.includes(false)) return false;
  const operands = [...new Set(formulas)].filter((each) => typeof each !== 'boolean');
  return operands.length > 1 ? { kind: 'all', operands } : (operands.at(0) ?? true);
}

export function any(formulas: readonly Formula[]): Formula {
  return not(all(formulas.map(not)));
}

export function implies(condition: Formula, consequence: Formula): Formula {
  return any([not(condition), consequence]);
}

export function iff(a: Formula, b: Formula): Formula {
  return all([implies(a, b), implies(b, a)]);
}

/** Each item of a list would otherwise grow with all those before it. */
const MOST_RECALLED = 32;

/** For each condition: it holds, and none before it does. Late in a long list, it only may be so. */
export function firstToHold(conditions: readonly Formula[]): Formula[] {
  let noneSoFar: Formula = true;
  return conditions.map((condition, i) => {
    if (i > MOST_RECALLED) return all([noneSoFar, condition, variable()]);
    const isFirst = all([noneSoFar, condition]);
    noneSoFar = all([noneSoFar, not(condition)]);
    return isFirst;
  });
}

/** Formulas of which exactly one holds. */
export function alternatives(count: number): Formula[] {
  return firstToHold(Array.from({ length: count }, (_, i) => i === count - 1 || variable()));
}

/** The formula and its parts at any depth, each once, outermost first. */
export function partsOf(formula: Compound): Set<Compound> {
  const parts = new Set([formula]);
  for (const part of parts) {
    if (part.kind === 'not') parts.add(part.operand);
    if (part.kind === 'all') for (const operand of part.operands) parts.add(operand);
  }
  return parts;
}
