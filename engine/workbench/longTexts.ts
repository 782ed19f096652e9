/** Every request carries its setup. A long one crosses to the worker once, and then as edits. */
import type { Endpoint } from 'comlink';
import { editBetween, piecesAfter, type Edit } from '../base/edits.ts';

const LONG = 100_000;
/** As deep as `argumentList[0].value.scenario.setup`. */
const DEEPEST = 5;
/** Longer lists are rows, which are not worth a search. */
const MOST_ARGUMENTS = 8;

interface Port extends Pick<Endpoint, 'addEventListener'> {
  postMessage(message: unknown, options: StructuredSerializeOptions): void;
}

interface Message {
  readonly id: string;
}

interface EditedText {
  readonly editOfLongText: Edit;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}

function isEditedText(value: unknown): value is EditedText {
  return isPlain(value) && isPlain(value.editOfLongText);
}

/** What holds no long text is given back as it is. */
function mapTexts(value: unknown, map: (text: string | EditedText) => unknown, depth = 0): unknown {
  if (isEditedText(value) || (typeof value === 'string' && value.length > LONG)) return map(value);
  const isList = Array.isArray(value) && value.length <= MOST_ARGUMENTS;
  if (depth === DEEPEST || !(isList || isPlain(value))) return value;
  let mapped: object = value;
  for (const [key, item] of Object.entries(value)) {
    const replacement = mapTexts(item, map, depth + 1);
    if (Object.is(replacement, item)) continue;
    mapped = Array.isArray(mapped)
      ? mapped.with(Number(key), replacement)
      : { ...mapped, [key]: replacement };
  }
  return mapped;
}

/** `likely` is given back where it is the result, which spares a copy. */
function textAfter(base: string, { editOfLongText: edit }: EditedText, likely: string): string {
  if (edit.start === edit.end && edit.text === '') return base;
  const { start, end, text } = editBetween(base, likely);
  const isLikely = start === edit.start && end === edit.end && text === edit.text;
  return isLikely ? likely : piecesAfter(base, [edit]).join('');
}

/** For both ends of a channel. It lasts as long as its worker, so no listener is ever removed. */
export function sendingEdits(port: Port): Endpoint {
  let lastAsked = '';
  /** The setup that a grid's edit gives is the next to be asked about. */
  let lastReplied = '';
  /** A reply builds on its own request, since later ones may be on their way. */
  const askedBy = new Map<string, string>();

  /** Turns texts into edits on the way out, and back on the way in. */
  function pass(message: Message, deliver: (translated: unknown) => void): void {
    const { id } = message;
    let base = askedBy.get(id) ?? lastAsked;
    const translate = (text: string | EditedText): string | EditedText => {
      const before = base;
      base = typeof text === 'string' ? text : textAfter(before, text, lastReplied);
      return typeof text === 'string' ? { editOfLongText: editBetween(before, text) } : base;
    };
    // A message that cannot be sent throws, and must change nothing.
    deliver(mapTexts(message, translate));
    if (askedBy.delete(id)) {
      lastReplied = base;
    } else {
      lastAsked = base;
      askedBy.set(id, base);
    }
  }

  return {
    postMessage: (message: Message, transfer) =>
      pass(message, (translated) => port.postMessage(translated, { transfer })),
    addEventListener: (type, listener: EventListener) =>
      port.addEventListener(type, (event) =>
        pass((event as MessageEvent<Message>).data, (data) =>
          listener(new MessageEvent(type, { data })),
        ),
      ),
    removeEventListener: () => {},
  };
}
