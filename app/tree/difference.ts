/** What a step changed within a node that it kept. */
import type { FieldView } from '../../engine/protocol.ts';
import type { TreeItem } from './items.ts';

/** A conjunct is the same whether or not it comes first. */
export function bare(line: string): string {
  return line.replace(/^AND /, '');
}

export function hasNewTitle({ node, partner }: TreeItem): boolean {
  return node.change === 'changed' && partner?.title !== node.title;
}

/** Tells the lines of detail that the node's partner lacks, if it has any to be told from. */
export function lineDiffers({ node, partner }: TreeItem): (line: string) => boolean {
  if (node.change !== 'changed' || !partner?.details.length) return () => false;
  const shared = new Set(partner.details.map(bare));
  return (line) => !shared.has(bare(line));
}

/** Tells the fields whose nullability the step changed, and those that are all that it changed. */
export function fieldDiffers({ node, partner }: TreeItem): (field: FieldView) => boolean {
  if (node.change !== 'changed' || !partner) return () => false;
  const saysTheSame = node.details.join() === partner.details.join();
  const theirs = new Map(partner.fields.map(({ id, nullable }) => [id, nullable]));
  return ({ id, nullable }) => (theirs.has(id) ? theirs.get(id) !== nullable : saysTheSame);
}
