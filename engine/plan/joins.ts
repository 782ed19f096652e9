/** What each type of join does with the rows of its two sides. */
import type { Join, JoinType, MarkJoin, PlanNode } from './node.ts';

export type AnyJoin = Join | MarkJoin;
export type Side = 'left' | 'right';
export const SIDES: readonly Side[] = ['left', 'right'];

interface JoinTraits {
  /** The sides whose rows stay even without a match. */
  readonly preserved: readonly Side[];
  /** The sides whose columns are NULL beside a row of the other that has no match. */
  readonly padded: readonly Side[];
  /** The sides whose columns it hands on. */
  readonly emitted: readonly Side[];
}

const JOIN_TRAITS: Readonly<Record<JoinType | 'mark', JoinTraits>> = {
  inner: { preserved: [], padded: [], emitted: SIDES },
  left: { preserved: ['left'], padded: ['right'], emitted: SIDES },
  single: { preserved: ['left'], padded: ['right'], emitted: SIDES },
  right: { preserved: ['right'], padded: ['left'], emitted: SIDES },
  full: { preserved: SIDES, padded: SIDES, emitted: SIDES },
  semi: { preserved: [], padded: [], emitted: ['left'] },
  anti: { preserved: ['left'], padded: [], emitted: ['left'] },
  mark: { preserved: ['left'], padded: [], emitted: ['left'] },
};

/** A join, or just its type. */
type Typed = Pick<Join, 'type'> | MarkJoin;

const traitsOf = (join: Typed): JoinTraits => JOIN_TRAITS['type' in join ? join.type : 'mark'];

export function isJoin(node: PlanNode): node is AnyJoin {
  return node.kind === 'join' || node.kind === 'markJoin';
}

export function opposite(side: Side): Side {
  return side === 'left' ? 'right' : 'left';
}

export function preserves(join: Typed, side: Side): boolean {
  return traitsOf(join).preserved.includes(side);
}

export function pads(join: Typed, side: Side): boolean {
  return traitsOf(join).padded.includes(side);
}

export function padsBoth(join: Typed): boolean {
  return SIDES.every((side) => pads(join, side));
}

export function emitsSide(join: Typed, side: Side): boolean {
  return traitsOf(join).emitted.includes(side);
}

/** Whether every row that it emits has met its condition. */
export function needsMatch(join: Typed): boolean {
  return traitsOf(join).preserved.length === 0;
}

/** Whether it emits every left row, and no row without one. */
export function isLeftOuter(join: Typed): boolean {
  return pads(join, 'right') && !pads(join, 'left');
}

/** The type that no longer pads that side. A full join still keeps that side's rows. */
export function narrowedType(join: Typed, side: Side): Side | 'inner' {
  return pads(join, opposite(side)) ? side : 'inner';
}
