/** What a step changed within a node that it kept. */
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
