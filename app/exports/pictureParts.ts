/** Text and shapes for a picture. They are built as DOM, so text stays text. */
import stringWidth from 'string-width';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import type { Point, Size } from '../tree/geometry.ts';
import { LETTER_WIDTH } from '../tree/outlineLayout.ts';
import { describeQuery, describeRows } from '../tree/wording.ts';

export const FONT_SIZE = 12;
export const LETTER = FONT_SIZE * LETTER_WIDTH;

/** A run of text, with the token of its colour. */
export type Run = Readonly<{ text: string; colour: string; bold?: boolean }>;
export type Line = readonly Run[];

/** One plan, with its top left corner at the origin. */
export interface Drawing extends Size {
  readonly parts: readonly SVGElement[];
}

export function colourOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

export function widthOf(line: Line): number {
  return line.reduce((sum, { text }) => sum + stringWidth(text), 0);
}

export function textAt([x, y]: Point, line: Line): SVGElement {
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

export function badge({ name, nullable, claimBroken }: FieldView): Run {
  if (claimBroken) return { text: `${name}!  `, colour: 'wrong', bold: true };
  if (nullable) return { text: `${name}?  `, colour: 'null' };
  return { text: `${name}  `, colour: 'text-muted' };
}

/** The fields that are shown, and a count of the rest. */
export function badges({ fields }: NodeView, shown: readonly FieldView[]): Run[] {
  const rest = fields.length - shown.length;
  return [...shown.map(badge), ...(rest > 0 ? [{ text: `+${rest}  `, colour: 'text-muted' }] : [])];
}

export function nameOf({ tops = [], title, nullHandling }: NodeView): Run[] {
  return [
    ...tops.map((query) => ({ text: `[${describeQuery(query)}] `, colour: 'selection' })),
    { text: title, colour: 'text', bold: true },
    ...(nullHandling ? [{ text: ` ${nullHandling.label}`, colour: 'null' }] : []),
  ];
}

export function countOf({ rows, rowsWrong }: NodeView): Run[] {
  return rows ? [{ text: describeRows(rows), colour: rowsWrong ? 'wrong' : 'text-muted' }] : [];
}

export function detail(text: string, differs: boolean): Run {
  return { text, colour: differs ? 'changed' : 'text', bold: differs };
}

export function muted(text: string): Run {
  return { text, colour: 'text-muted' };
}
