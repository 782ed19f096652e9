/** Plans as outlines that are lined up, for a picture. */
import stringWidth from 'string-width';
import type { Folded } from '../tree/items.ts';
import {
  layOutOutlines,
  lineHeight,
  type Outline,
  type PlacedLine,
  type Room,
} from '../tree/outlineLayout.ts';
import { packed } from '../tree/outlineLine.ts';
import type { Scene } from '../tree/scene.ts';
import { CHANGE_SIGNS, describeFold } from '../tree/wording.ts';
import {
  badges,
  colourOf,
  countOf,
  detail,
  element,
  FONT_SIZE,
  LETTER,
  muted,
  nameOf,
  textAt,
  widthOf,
  type Drawing,
  type Line,
} from './pictureParts.ts';

const ROOM: Room = { width: 860, height: Infinity, em: FONT_SIZE, rowHeight: 22 };
const BASELINE = 15;
const MARGIN = 12;
const MOST_BELOW = 12;

function cutShort(line: Line, room: number): Line {
  if (widthOf(line) <= room) return line;
  const letters = line.flatMap((run) => Array.from(run.text, (text) => ({ ...run, text })));
  const [fitting] = packed(letters, room - 1, ({ text }) => stringWidth(text));
  return [...fitting, muted('…')];
}

function row(line: PlacedLine, folded: Folded): SVGElement[] {
  const { item, top, height, indent, inline, below } = line;
  const { node } = item;
  const left = indent + MARGIN;
  const room = (ROOM.width - left - MARGIN) / LETTER;
  const start = [
    muted(node.role ? `${node.role} ` : ''),
    ...nameOf(node),
    muted(' '),
    ...inline.map(({ text, differs }) => detail(text, differs)),
  ];
  const end = [
    muted(folded.has(item.key) ? `  ${describeFold(item)}  ` : '  '),
    ...badges(node, line.fields),
    ...countOf(node),
  ];
  const words = [
    textAt([left, top + BASELINE], cutShort(start, room - widthOf(end))),
    textAt([left + (room - widthOf(end)) * LETTER, top + BASELINE], end),
    ...below.map(({ text, differs }, i) =>
      textAt(
        [left + 2 * LETTER, top + BASELINE + (i + 1) * lineHeight(ROOM)],
        cutShort([detail(text, differs)], room - 2),
      ),
    ),
  ];
  if (!node.change) return words;
  return [
    element('rect', { y: top, width: ROOM.width, height, fill: colourOf(`${node.change}-bg`) }),
    textAt(
      [6, top + BASELINE],
      [{ text: CHANGE_SIGNS[node.change], colour: node.change, bold: true }],
    ),
    ...words,
  ];
}

function drawOutline({ lines, guides, height }: Outline, folded: Folded): Drawing {
  const { width } = ROOM;
  const elbows = guides.map(({ from, to }) => `M${from.join()}V${to[1]}H${to[0]}`).join('');
  const parts = [
    element('rect', { width, height, fill: colourOf('surface') }),
    ...lines.flatMap((line) => row(line, folded)),
    element('path', { d: elbows, fill: 'none', stroke: colourOf('edge') }),
  ];
  return { parts, width, height };
}

export function drawOutlines({ roots, unrelated, showsStep }: Scene, folded: Folded): Drawing[] {
  const density = { mostBelow: showsStep ? MOST_BELOW : 0, skipped: new Set<string>() };
  const outlines = layOutOutlines({ roots, unrelated, folded, room: ROOM }, density);
  return outlines.map((outline) => drawOutline(outline, folded));
}
