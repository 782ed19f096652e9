import type { Column, Expr } from '../plan/expression.ts';
import { lazily } from '../plan/memo.ts';
import type { PlanNode } from '../plan/node.ts';
import { code, say, type Phrase } from '../plan/phrase.ts';
import { printExpression, qualifiedName } from '../plan/printExpression.ts';

/** The reasons that take more than one column's own facts to see. */
export const INFERENCES = [
  'check',
  'foreign key',
  'matched',
  'full join',
  'correlated',
  'logic',
  'branch',
  'counted',
  'grouped',
  'intersected',
] as const;

export type ReasonKind =
  | (typeof INFERENCES)[number]
  | 'declared'
  | 'literal'
  | 'filtered'
  | 'padded'
  | 'derived'
  | 'operator'
  | 'parameter'
  | 'opaque'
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
  /** The scan that declares it, or the join that pads it. */
  readonly node?: PlanNode;
}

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

/** A fact that is sought when it is first read. Most who ask want only `nullable`, if known. */
export function deferred(explain: () => Nullability, nullable?: boolean): Nullability {
  return new DeferredFact(explain, nullable);
}

class DeferredFact implements Nullability {
  private readonly known?: boolean;
  private readonly explained: () => Nullability;

  constructor(explain: () => Nullability, nullable?: boolean) {
    this.known = nullable;
    this.explained = lazily(explain);
  }

  get nullable(): boolean {
    return this.known ?? this.explained().nullable;
  }

  get kind(): ReasonKind {
    return this.explained().kind;
  }

  get because(): () => Phrase {
    return this.explained().because;
  }

  get cause(): Nullability | undefined {
    return this.explained().cause;
  }

  get node(): PlanNode | undefined {
    return this.explained().node;
  }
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
