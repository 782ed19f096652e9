/** What a step changed within a node that it kept. */
import type { FieldView } from '../../engine/protocol.ts';
import type { TreeItem } from './items.ts';

/** A conjunct is the same whether or not it comes first. */
const bare = (line: string): string => line.replace(/^AND /, '');

export function hasNewTitle({ node, partner }: TreeItem): boolean {
  return node.change === 'changed' && partner?.title !== node.title;
}

/** Tells the lines of detail that the node's partner lacks. */
export function lineDiffers({ node, partner }: TreeItem): (line: string) => boolean {
  if (node.change !== 'changed' || !partner) return () => false;
  const shared = new Set(partner.details.map(bare));
  return (line) => !shared.has(bare(line));
}

/** Tells the fields that the node's partner lacks, where the words on the two are the same. */
export function fieldDiffers(item: TreeItem): (field: FieldView) => boolean {
  const { node, partner } = item;
  if (node.change !== 'changed' || !partner || node.details.join() !== partner.details.join()) {
    return () => false;
  }
  const shared = new Set(partner.fields.map(({ id }) => id));
  return ({ id }) => !shared.has(id);
}
