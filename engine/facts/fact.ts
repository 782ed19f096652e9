import type { Column, Expr } from '../plan/expression.ts';
import { code, say, type Phrase } from '../plan/phrase.ts';
import { printExpression, qualifiedName } from '../plan/printExpression.ts';

export type ReasonKind =
  | 'declared'
  | 'literal'
  | 'filtered'
  | 'padded'
  | 'derived'
  | 'operator'
  | 'aggregate'
  | 'grouping set'
  | 'window'
  | 'subquery'
  | 'recursion';

/** Whether a value may be NULL, and why. */
export interface Nullability {
  readonly nullable: boolean;
  readonly kind: ReasonKind;
  /** Completes "because ...". Worded only when someone asks. */
  readonly because: () => Phrase;
  /** The fact that the reason rests on, if it names one. */
  readonly cause?: Nullability;
}

export type Nullabilities = ReadonlyMap<Column, Nullability>;

export function mayBeNull(
  kind: ReasonKind,
  because: () => Phrase,
  cause?: Nullability,
): Nullability {
  return { nullable: true, kind, because, cause };
}

export function neverNull(
  kind: ReasonKind,
  because: () => Phrase,
  cause?: Nullability,
): Nullability {
  return { nullable: false, kind, because, cause };
}

function nameOf(subject: Column | Expr, nullable: boolean): Phrase {
  if (!('kind' in subject)) return [{ code: qualifiedName(subject), nullable }];
  if (subject.kind === 'column') return nameOf(subject.column, nullable);
  return code(printExpression(subject));
}

/** "x may be NULL", or "x is never NULL". */
export function claim(subject: Column | Expr, { nullable }: Nullability): Phrase {
  const name = nameOf(subject, nullable);
  return say`${name} ${nullable ? 'may be NULL' : 'is never NULL'}`;
}

/** As nullable as `subject`, which `role` introduces, as in "the build key". */
export function following(role: string, subject: Column | Expr, cause: Nullability): Nullability {
  return {
    nullable: cause.nullable,
    kind: 'derived',
    cause,
    because: () => say`${role} ${claim(subject, cause)}`,
  };
}

export function reasonsFor(subject: Column | Expr, fact: Nullability): Phrase[] {
  const reasons = [claim(subject, fact)];
  for (let link: Nullability | undefined = fact; link; link = link.cause) {
    reasons.push(say`because ${link.because()}`);
  }
  return reasons;
}
