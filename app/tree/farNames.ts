/** Zoomed out, cards are named as on a map: in type of one size, and only where there is room. */
import stringWidth from 'string-width';
import { boxBetween, centerOf, overlaps, type Box, type Point } from './geometry.ts';
import type { TreeItem } from './items.ts';
import { nameOfQuery } from './wording.ts';

/** On the screen. */
const LETTER_WIDTH = 6.2;
const NAME_HEIGHT = 12;

const WEIGHTS = { added: 2, removed: 2, changed: 1 };

export interface FarName {
  readonly item: TreeItem;
  readonly text: string;
  readonly at: Point;
}

/** The title, or as many of its first words as the card has room for. */
function nameFor({ node }: TreeItem, letters: number): string {
  const query = node.tops?.at(0);
  const words = [...node.title.split(' '), ...(query ? [`· ${nameOfQuery(query)}`] : [])];
  while (words.length > 1 && stringWidth(words.join(' ')) > letters) words.pop();
  return words.join(' ');
}

/** Where names would collide, the nodes that the step touched come first. */
export function farNames(
  items: readonly TreeItem[],
  boxes: ReadonlyMap<string, Box>,
  scale: number,
): FarName[] {
  const taken: Box[] = [];
  const weightOf = ({ node }: TreeItem): number => (node.change ? WEIGHTS[node.change] : 0);
  return items
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .flatMap((item) => {
      const box = boxes.get(item.key);
      if (!box) return [];
      const text = nameFor(item, ((box.right - box.left) * scale) / LETTER_WIDTH);
      const [x, y] = centerOf(box);
      const [dx, dy] = [
        ((stringWidth(text) + 1) * LETTER_WIDTH) / 2 / scale,
        NAME_HEIGHT / 2 / scale,
      ];
      const room = boxBetween([x - dx, y - dy], [x + dx, y + dy]);
      if (taken.some((other) => overlaps(room, other))) return [];
      taken.push(room);
      return { item, text, at: [x, y] as const };
    });
}
