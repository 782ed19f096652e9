/** Which of a node's fields matter, and the way that one field takes through a plan. */
import { addTo, groupBy } from '../../engine/base/groups.ts';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import { nodesOf } from './focus.ts';
import type { TreeItem } from './items.ts';

/** A card with no more fields than this shows them all. */
const FEW_FIELDS = 3;
const MOST_ON_A_CARD = 6;

/** The fields to point out: the one that a step turns on, or the whole path of a chosen one. */
export interface Spotlight {
  readonly ids: ReadonlySet<number>;
  readonly isPath: boolean;
}

export const NO_SPOTLIGHT: Spotlight = { ids: new Set(), isPath: false };

/** The field's nullability is not that of what it comes from. */
export interface Turn {
  readonly field: FieldView;
  readonly to: 'nullable' | 'neverNull';
}

function turnsAt({ fields, children, loopsTo }: NodeView): Turn[] {
  // A work table only hands on what its recursion gave it.
  if (loopsTo !== undefined) return [];
  const inputs = children.flatMap((child) => child.fields);
  const nullable = new Set(inputs.filter((input) => input.nullable).map(({ id }) => id));
  return fields
    .filter(({ id, sources = [], nullable: now }) => {
      return now !== [id, ...sources].some((source) => nullable.has(source));
    })
    .map((field) => ({ field, to: field.nullable ? 'nullable' : 'neverNull' }));
}

/** Tells the fields that the step made a node treat otherwise, or that are all that it changed. */
export function fieldDiffers({ node, partner }: TreeItem): (field: FieldView) => boolean {
  if (node.change !== 'changed' || !partner) return () => false;
  const saysTheSame = node.details.join() === partner.details.join();
  const theirs = new Map(partner.fields.map(({ id, nullable }) => [id, nullable]));
  const turned = new Set([node, partner].flatMap(turnsAt).map(({ field }) => field.id));
  return ({ id, nullable }) =>
    theirs.has(id) ? turned.has(id) && theirs.get(id) !== nullable : saysTheSame;
}

export function turnsOnPath(node: NodeView, { ids, isPath }: Spotlight): Turn[] {
  return isPath ? turnsAt(node).filter(({ field }) => ids.has(field.id)) : [];
}

export function isOnPath({ fields }: NodeView, { ids, isPath }: Spotlight): boolean {
  return isPath && fields.some(({ id }) => ids.has(id));
}

/** The field, all that it is made from, and all that is made from it. */
export function pathOf(root: NodeView, id: number): Spotlight {
  const fields = nodesOf(root).flatMap((node) => node.fields);
  const [madeFrom, madeInto] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const field of fields) {
    for (const source of field.sources ?? []) {
      addTo(madeFrom, field.id, source);
      addTo(madeInto, source, field.id);
    }
  }
  function reach(links: ReadonlyMap<number, number[]>): Set<number> {
    const reached = new Set([id]);
    for (const each of reached) for (const next of links.get(each) ?? []) reached.add(next);
    return reached;
  }
  return { ids: new Set([...reach(madeFrom), ...reach(madeInto)]), isPath: true };
}

export interface FieldsThatMatter {
  /** Those that tell the story: pointed out, falsely claimed, changed by the step, or made nullable. */
  readonly telling: readonly FieldView[];
  /** The others that the node makes, tests or proves never NULL. */
  readonly others: readonly FieldView[];
}

/** Each list has the weightiest first. */
export function fieldsThatMatter(item: TreeItem, spotlight: Spotlight): FieldsThatMatter {
  const { fields, children } = item.node;
  const given = new Set(children.flatMap((child) => child.fields.map(({ id }) => id)));
  const turned = new Set(turnsAt(item.node).map(({ field }) => field));
  const isMade = ({ id }: FieldView): boolean => !given.has(id);
  const telling: ((field: FieldView) => unknown)[] = [
    (field) => spotlight.ids.has(field.id) && field.nullable && isMade(field),
    ({ id, nullable }) => spotlight.ids.has(id) && nullable,
    ({ id }) => spotlight.ids.has(id),
    ({ claimBroken }) => claimBroken,
    fieldDiffers(item),
    (field) => field.nullable && turned.has(field),
  ];
  const others: typeof telling = [
    (field) => turned.has(field),
    (field) => field.nullable && (field.tested || isMade(field)),
    isMade,
    ({ tested }) => tested,
  ];
  const reasons = [...telling, ...others];
  const byReason = groupBy(fields, (field) => reasons.findIndex((holds) => holds(field)));
  const ranked = reasons.map((_, rank) => byReason.get(rank) ?? []);
  return {
    telling: ranked.slice(0, telling.length).flat(),
    others: ranked.slice(telling.length).flat(),
  };
}

export function inPlanOrder({ fields }: NodeView, chosen: readonly FieldView[]): FieldView[] {
  return fields.filter((field) => chosen.includes(field));
}

export function cardFields(item: TreeItem, spotlight: Spotlight): readonly FieldView[] {
  const { node } = item;
  if (node.fields.length <= FEW_FIELDS) return node.fields;
  const { telling, others } = fieldsThatMatter(item, spotlight);
  return inPlanOrder(node, [...telling, ...others].slice(0, MOST_ON_A_CARD));
}
