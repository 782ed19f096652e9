/** Plan trees as a picture that needs nothing from the page. It is built as DOM, so text stays text. */
import monoFont from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import stringWidth from 'string-width';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import { hasFalseClaim } from '../tree/focus.ts';
import type { Box, Point, Size } from '../tree/geometry.ts';
import { layOutTree, type TreeLayout } from '../tree/layout.ts';
import { buildItems, shownItems } from '../tree/items.ts';
import { describeRows } from '../tree/wording.ts';

const FONT_SIZE = 12;
/** Of JetBrains Mono, whose letters are all 0.6 em wide. */
const LETTER_WIDTH = FONT_SIZE * 0.6;
const LINE_HEIGHT = 18;
const PADDING = 10;
const MARGIN = 28;
const LONGEST_LINE = 72;
/** Browsers refuse a canvas much larger than this. */
const LONGEST_SIDE = 8000;

/** A run of text, with the token of its colour. */
type Run = Readonly<{ text: string; colour: string; bold?: boolean }>;
type Line = readonly Run[];

const NULL_KEY: Line = [
  { text: 'x?', colour: 'null' },
  { text: ' may be NULL', colour: 'text-muted' },
];
const CLAIM_KEY: Line = [
  { text: '   x!', colour: 'wrong', bold: true },
  { text: ' called never NULL, yet held one', colour: 'text-muted' },
];

function colourOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

const widthOf = (line: Line): number => line.reduce((sum, { text }) => sum + stringWidth(text), 0);

function wrapped(runs: readonly Run[]): Line[] {
  const lines: Run[][] = [];
  for (const run of runs) {
    const last = lines.at(-1);
    if (last && widthOf([...last, run]) <= LONGEST_LINE) last.push(run);
    else lines.push([run]);
  }
  return lines;
}

function badge({ name, nullable, claimBroken }: FieldView): Run {
  if (claimBroken) return { text: `${name}!  `, colour: 'wrong', bold: true };
  if (nullable) return { text: `${name}?  `, colour: 'null' };
  return { text: `${name}  `, colour: 'text-muted' };
}

function linesOf({ title, change, rows, rowsWrong, details, fields }: NodeView): Line[] {
  const count = rows && `  ${describeRows(rows)}`;
  const heading = [
    { text: title, colour: 'text', bold: true },
    ...(change ? [{ text: ` ${change}`, colour: change }] : []),
    ...(count ? [{ text: count, colour: rowsWrong ? 'wrong' : 'text-muted' }] : []),
  ];
  const words = (detail: string): Run[] =>
    detail.split(/(?<=\s)/).map((text) => ({ text, colour: 'text' }));
  return [
    heading,
    ...details.flatMap((detail) => wrapped(words(detail))),
    ...wrapped(fields.map(badge)),
  ];
}

function sizeOf(lines: readonly Line[]): Size {
  const width = Math.max(...lines.map(widthOf)) * LETTER_WIDTH + 2 * PADDING;
  return { width, height: lines.length * LINE_HEIGHT + PADDING };
}

function textAt([x, y]: Point, line: Line): SVGElement {
  const runs = line.map(({ text, colour, bold }) =>
    // XML cannot hold control characters.
    element(
      'tspan',
      { fill: colourOf(colour), 'font-weight': bold ? 700 : 400 },
      text.replaceAll(/\p{Cc}/gu, ' '),
    ),
  );
  return element('text', { x, y }, ...runs);
}

function card(node: NodeView, { left, top, right, bottom }: Box): SVGElement[] {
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
    ...linesOf(node).map((line, i) => textAt([left + PADDING, top + (i + 1) * LINE_HEIGHT], line)),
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
      const label = role
        ? [textAt([to[0] + 6, to[1] - 5], [{ text: role, colour: 'text-muted' }])]
        : [];
      return [path([from, [from[0], turn], [to[0], turn], to], 'none'), ...label];
    }),
    ...loops.map(({ points }) => path(points, '4 3')),
  ];
}

export interface Picture extends Size {
  readonly svg: string;
}

export function drawTrees(
  trees: readonly Readonly<{ caption: string; root: NodeView }>[],
): Picture {
  let width = MARGIN;
  let height = 0;
  const groups = trees.flatMap(({ caption, root }) => {
    const outline = buildItems(root);
    const layout = layOutTree(outline, new Set(), ({ node }) => sizeOf(linesOf(node)));
    const { left, right, bottom } = layout.bounds;
    const cards = shownItems(outline).flatMap(({ key, node }) =>
      card(node, layout.boxes.get(key)!),
    );
    const parts = [
      textAt([width, MARGIN], [{ text: caption, colour: 'text', bold: true }]),
      element(
        'g',
        { transform: `translate(${width - left} ${MARGIN + LINE_HEIGHT})` },
        ...connectors(layout),
        ...cards,
      ),
    ];
    width += Math.max(right - left, stringWidth(caption) * LETTER_WIDTH) + 3 * MARGIN;
    height = Math.max(height, bottom + 3 * MARGIN + LINE_HEIGHT);
    return parts;
  });
  const key = hasFalseClaim(trees.map(({ root }) => root)) ? [...NULL_KEY, ...CLAIM_KEY] : NULL_KEY;
  const style = `@font-face { font-family: Plan; font-weight: 100 800; src: url(${monoFont}) }
text { font: ${FONT_SIZE}px Plan, monospace; font-variant-ligatures: none; white-space: pre }`;
  const svg = element(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}` },
    element('style', {}, style),
    element('rect', { width, height, fill: colourOf('surface-sunken') }),
    ...groups,
    textAt([MARGIN, height - LINE_HEIGHT], key),
  );
  return { svg: new XMLSerializer().serializeToString(svg), width, height };
}

export function addressOf({ svg }: Picture): string {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg.replaceAll(/\p{Cs}/gu, '\uFFFD'))}`;
}

export async function toPng(picture: Picture): Promise<Blob> {
  const image = new Image();
  image.src = addressOf(picture);
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(picture.width * scale, picture.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
