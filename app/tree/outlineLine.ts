/** What one operator's line in an outline has room for. Widths are in letters of the code font. */
import stringWidth from 'string-width';
import type { FieldView } from '../../engine/protocol.ts';
import { bare, lineDiffers } from './difference.ts';
import { fieldsThatMatter, inPlanOrder, turnsOnPath, type Spotlight, type Turn } from './fields.ts';
import type { TreeItem } from './items.ts';
import { describeQuery, describeRows, describeTables, describeUnknowns } from './wording.ts';

/** Besides its name, a badge has padding and a gap. */
const BADGE_PADDING = 2.4;
const COUNT_WIDTH = 4;
const FOLD_COUNT_WIDTH = 9;
/** A telling field may cut a predicate short, but not to less than this. */
const LEAST_PREDICATE = 24;
/** No window shows more of a predicate than this. */
const LONGEST_INLINE = 400;

export interface Text {
  readonly text: string;
  /** The other side of the step lacks it. */
  readonly differs: boolean;
}

export interface Line {
  readonly item: TreeItem;
  /** The predicate, on the operator's own line, which may cut it short. */
  readonly inline: readonly Text[];
  readonly fields: readonly FieldView[];
  /** Lines under it: what the step changed, where the chosen field turns, and the opened fields. */
  readonly below: readonly Text[];
  readonly turns: readonly Turn[];
  readonly fieldRows: readonly (readonly FieldView[])[];
}

export interface LineOptions {
  readonly room: number;
  /** How many more lines a touched operator may take to show its change whole. */
  readonly mostBelow: number;
  readonly isFolded: boolean;
  readonly isOpened: boolean;
  readonly spotlight: Spotlight;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const widthOf = (texts: readonly Text[]): number => sum(texts.map(({ text }) => stringWidth(text)));

function badgeWidth({ name, nullable, claimBroken }: FieldView): number {
  return stringWidth(name) + (nullable || claimBroken ? 1 : 0) + BADGE_PADDING;
}

/** As many in each row as fit, and at least one. */
export function packed<T>(pieces: readonly T[], room: number, width: (piece: T) => number): T[][] {
  const rows: T[][] = [];
  let left = 0;
  for (const piece of pieces) {
    if (rows.length === 0 || width(piece) > left) {
      rows.push([]);
      left = room;
    }
    rows.at(-1)!.push(piece);
    left -= width(piece);
  }
  return rows;
}

function joined(texts: readonly Text[]): Text[] {
  const [first = []] = packed(texts, LONGEST_INLINE, ({ text }) => text.length);
  const parts = first.map(({ text, differs }, i) => {
    const separator = text.startsWith('AND ') ? ' ' : '; ';
    const shown = i === 0 ? bare(text) : separator + text;
    return { text: shown.slice(0, LONGEST_INLINE), differs };
  });
  return first.length < texts.length ? [...parts, { text: ' …', differs: false }] : parts;
}

function wrapped(texts: readonly Text[], room: number, most: number): Text[] {
  const lines = texts.flatMap(({ text, differs }) =>
    packed(text.split(/(?<=\s)/), room, stringWidth).map((words) => ({
      text: words.join(''),
      differs,
    })),
  );
  if (lines.length <= most) return lines;
  // The last line takes all the rest, and is cut short.
  const rest = lines.slice(most - 1).map(({ text }) => text.trim());
  const last = { ...lines[most - 1], text: rest.join(' ').slice(0, LONGEST_INLINE) };
  return [...lines.slice(0, most - 1), last];
}

/** Of all on the line but its predicate and fields. */
function labelsWidth({ node }: TreeItem, isFolded: boolean): number {
  const small = [
    node.role,
    node.nullHandling?.label,
    node.rows ? describeRows(node.rows) : node.metrics?.at(0),
    describeUnknowns(node),
  ];
  return sum([
    stringWidth(node.title) + 2,
    ...(node.tops ?? []).map((query) => stringWidth(describeQuery(query)) + 2),
    ...small.map((label) => (label ? label.length * 0.9 + 1 : 0)),
    isFolded ? FOLD_COUNT_WIDTH : 0,
    node.fields.length > 0 ? COUNT_WIDTH : 0,
  ]);
}

function wordsOf(
  item: TreeItem,
  free: number,
  { room, mostBelow, isFolded }: LineOptions,
): Pick<Line, 'inline' | 'below'> {
  const { details, change, tops } = item.node;
  if (isFolded && (details.length === 0 || (tops?.length && !change))) {
    const text = free < LEAST_PREDICATE / 2 ? '' : describeTables(item.node);
    return { inline: [{ text, differs: false }], below: [] };
  }
  const differs = lineDiffers(item);
  const texts = details.map((text) => ({
    text: text.replaceAll('\n', ' '),
    differs: differs(text),
  }));
  const whole = joined(texts);
  const isEdited = change === 'changed' && Boolean(item.partner?.details.length);
  const news = isEdited ? texts.filter((text) => text.differs) : texts;
  if (!change || news.length === 0 || widthOf(whole) <= free) return { inline: whole, below: [] };
  if (mostBelow > 0) {
    const kept = texts.filter((text) => !news.includes(text));
    return { inline: joined(kept), below: wrapped(news, room - 2, mostBelow) };
  }
  const skipped = news[0] === texts[0] ? [] : [{ text: '… ', differs: false }];
  return { inline: [...skipped, ...joined(texts.slice(texts.indexOf(news[0])))], below: [] };
}

/** `least` is what the predicate keeps, if it must make way for the most telling field. */
function fitting(
  wanted: readonly FieldView[],
  free: number,
  predicate: number,
  least: number,
): FieldView[] {
  const chosen: FieldView[] = [];
  let left = free;
  for (const field of wanted) {
    left -= badgeWidth(field);
    if (left < (chosen.length === 0 ? Math.min(predicate, least) : predicate)) break;
    chosen.push(field);
  }
  return chosen;
}

export function lineOf(item: TreeItem, options: LineOptions): Line {
  const { room, mostBelow, isFolded, isOpened, spotlight } = options;
  const { node } = item;
  const free = room - labelsWidth(item, isFolded);
  const { telling, others } = fieldsThatMatter(item, spotlight);
  const lead = telling.at(0);
  // A touched operator takes another line, so that neither its change nor that field is lost.
  const { inline, below } = wordsOf(
    item,
    free - (lead && mostBelow ? badgeWidth(lead) : 0),
    options,
  );

  const standsForAll = isFolded && node.tops?.length;
  const wanted = new Set([...telling, ...others, ...(standsForAll ? node.fields : [])]);
  const isPointedOut = lead && spotlight.ids.has(lead.id);
  const least = isPointedOut ? LEAST_PREDICATE / 3 : lead ? LEAST_PREDICATE : Infinity;
  const fields = inPlanOrder(node, fitting([...wanted], free, widthOf(inline), least));
  return {
    item,
    inline,
    fields: isOpened ? [] : fields,
    below,
    turns: turnsOnPath(node, spotlight),
    fieldRows: isOpened ? packed(node.fields, room - 2, badgeWidth) : [],
  };
}
