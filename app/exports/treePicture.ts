/** Plans as a picture that needs nothing from the page. */
import monoFont from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import { hasFalseClaim } from '../tree/focus.ts';
import { stepFolds } from '../tree/folding.ts';
import type { Size } from '../tree/geometry.ts';
import { packed } from '../tree/outlineLine.ts';
import type { Scene } from '../tree/scene.ts';
import { drawCards } from './cardPicture.ts';
import { drawOutlines } from './outlinePicture.ts';
import {
  badge,
  colourOf,
  element,
  FONT_SIZE,
  LETTER,
  muted,
  textAt,
  widthOf,
  type Line,
} from './pictureParts.ts';

const LINE_HEIGHT = 18;
const MARGIN = 28;
/** Browsers refuse a canvas much larger than this. */
const LONGEST_SIDE = 8000;

const NULL_KEY: Line = [
  { text: 'x?', colour: 'null' },
  { text: ' may be NULL', colour: 'text-muted' },
];
const CLAIM_KEY: Line = [
  { text: '   x!', colour: 'wrong', bold: true },
  { text: ' called never NULL, yet held one', colour: 'text-muted' },
];

export interface Picture extends Size {
  readonly svg: string;
}

export type PictureForm = 'cards' | 'outline';

/** Only what a step left alone is folded, since a picture has room for all and cannot be opened. */
export function drawTrees(scene: Scene, captions: readonly string[], form: PictureForm): Picture {
  const folded = scene.showsStep ? stepFolds(scene.roots) : new Set<string>();
  const drawings =
    form === 'cards'
      ? scene.roots.map((root) => drawCards(root, folded))
      : drawOutlines(scene, folded);
  const headings = scene.plans.map(({ result }, side): Line[] => [
    [{ text: captions[side], colour: 'text', bold: true }],
    ...packed([muted('Result  '), ...result.map(badge)], drawings[side].width / LETTER, (run) =>
      widthOf([run]),
    ),
  ]);
  const top = MARGIN + Math.max(...headings.map(({ length }) => length)) * LINE_HEIGHT;
  const height = top + Math.max(...drawings.map((drawing) => drawing.height)) + 2 * MARGIN;
  let width = MARGIN;
  const groups = drawings.flatMap((drawing, side) => {
    const heading = headings[side];
    const parts = [
      ...heading.map((line, i) => textAt([width, MARGIN + i * LINE_HEIGHT], line)),
      element('g', { transform: `translate(${width} ${top})` }, ...drawing.parts),
    ];
    width += Math.max(drawing.width, ...heading.map((line) => widthOf(line) * LETTER)) + MARGIN;
    return parts;
  });
  const key = hasFalseClaim(scene.plans.map(({ root }) => root))
    ? [...NULL_KEY, ...CLAIM_KEY]
    : NULL_KEY;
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
