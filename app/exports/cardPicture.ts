/** A plan's cards, for a picture. */
import { lineDiffers } from '../tree/difference.ts';
import { cardFields, NO_SPOTLIGHT } from '../tree/fields.ts';
import type { Box, Point, Size } from '../tree/geometry.ts';
import { shownItems, type Folded, type TreeItem } from '../tree/items.ts';
import { layOutTree, type TreeLayout } from '../tree/layout.ts';
import { packed } from '../tree/outlineLine.ts';
import { describeFold } from '../tree/wording.ts';
import {
  badges,
  colourOf,
  countOf,
  detail,
  element,
  LETTER,
  muted,
  nameOf,
  textAt,
  widthOf,
  type Drawing,
  type Line,
  type Run,
} from './pictureParts.ts';

const LINE_HEIGHT = 18;
const PADDING = 10;
const LONGEST_LINE = 72;

function wrapped(runs: readonly Run[]): Line[] {
  return packed(runs, LONGEST_LINE, (run) => widthOf([run]));
}

function linesOf(item: TreeItem, folded: Folded): Line[] {
  const { node } = item;
  const differs = lineDiffers(item);
  const words = (line: string): Run[] =>
    line.split(/(?<=\s)/).map((word) => detail(word, differs(line)));
  const heading = [
    ...nameOf(node),
    ...(node.change ? [{ text: ` ${node.change}`, colour: node.change }] : []),
    muted(folded.has(item.key) ? ` ${describeFold(item)}  ` : '  '),
    ...countOf(node),
  ];
  return [
    heading,
    ...node.details.flatMap((line) => wrapped(words(line))),
    ...wrapped(badges(node, cardFields(item, NO_SPOTLIGHT))),
  ];
}

function sizeOf(lines: readonly Line[]): Size {
  const width = Math.max(...lines.map(widthOf)) * LETTER + 2 * PADDING;
  return { width, height: lines.length * LINE_HEIGHT + PADDING };
}

function card(
  { node }: TreeItem,
  lines: readonly Line[],
  { left, top, right, bottom }: Box,
): SVGElement[] {
  const frame = element('rect', {
    x: left,
    y: top,
    width: right - left,
    height: bottom - top,
    rx: 6,
    fill: colourOf('surface-raised'),
    stroke: colourOf(node.change ?? 'edge'),
    'stroke-dasharray': node.change === 'removed' ? '4 3' : 'none',
  });
  return [
    frame,
    ...lines.map((line, i) => textAt([left + PADDING, top + (i + 1) * LINE_HEIGHT], line)),
  ];
}

function connectors({ edges, loops }: TreeLayout): SVGElement[] {
  const path = (points: readonly Point[], dashes: string): SVGElement =>
    element('polyline', {
      points: points.join(' '),
      fill: 'none',
      stroke: colourOf('edge'),
      'stroke-dasharray': dashes,
    });
  return [
    ...edges.flatMap(({ from, to, role }) => {
      const turn = Math.max(from[1], to[1] - LINE_HEIGHT);
      const label = role ? [textAt([to[0] + 6, to[1] - 5], [muted(role)])] : [];
      return [path([from, [from[0], turn], [to[0], turn], to], 'none'), ...label];
    }),
    ...loops.map(({ points }) => path(points, '4 3')),
  ];
}

export function drawCards(root: TreeItem, folded: Folded): Drawing {
  const layout = layOutTree(root, folded, (item) => sizeOf(linesOf(item, folded)));
  const { left, right, bottom } = layout.bounds;
  const cards = shownItems(root, folded).flatMap((item) =>
    card(item, linesOf(item, folded), layout.boxes.get(item.key)!),
  );
  const group = element(
    'g',
    { transform: `translate(${-left} 0)` },
    ...connectors(layout),
    ...cards,
  );
  return { parts: [group], width: right - left, height: bottom };
}
