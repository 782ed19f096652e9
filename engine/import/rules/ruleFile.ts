/** Rules in YAML: one, a list of them, or several with `---` between them. */
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  parseAllDocuments,
  stringify,
  type Document,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { SqlError, type Span } from '../../base/error.ts';
import { didYouMean } from '../../base/nearName.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { readRule, type ReadRule } from '../../userRules/read.ts';
import { mistake, RuleError, type UserRule } from '../../userRules/rule.ts';

const FIELDS = ['name', 'given', 'from', 'to', 'when'] as const;
type Field = (typeof FIELDS)[number];

const SHAPE = 'A rule has the fields "name", "given", "from", "to" and "when".';
const QUOTING =
  'SQL that starts with a quote, or has ": " in it, goes on lines of its own, under "from: |".';

/** A text of the rule, and where it stands in the file. */
interface Piece extends Span {
  readonly text: string;
}

export interface FiledRule {
  readonly rule: UserRule;
  readonly node: YAMLMap.Parsed;
  readonly pieces: ReadonlyMap<Field, readonly Piece[]>;
}

const spanOf = ({ range: [start, end] }: ParsedNode): Span => ({ start, end });

function pieceOf(node: Scalar.Parsed, file: string): Piece {
  const { start, end } = spanOf(node);
  const isBlock = node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED';
  const first = isBlock ? start + file.slice(start, end).search(/\n|$/) : start;
  // Lines are never folded into one, where a `--` comment would swallow the rest.
  const keepsLines = node.type === 'PLAIN' || node.type === 'BLOCK_FOLDED';
  const text = keepsLines ? file.slice(first, end).replaceAll(/\s*\n\s*/g, '\n') : node.source;
  return { start: first, end, text: text.trim() };
}

const isOpen = (text: string): boolean => text.split('(').length > text.split(')').length;

/** In `[t (a integer, b integer)]`, YAML parts the declaration at its comma. */
function rejoined(pieces: readonly Piece[]): Piece[] {
  const whole: Piece[] = [];
  for (const piece of pieces) {
    const last = whole.at(-1);
    if (!last || !isOpen(last.text.replaceAll(/'[^']*'/g, ''))) whole.push(piece);
    else {
      whole.splice(-1, 1, {
        start: last.start,
        end: piece.end,
        text: `${last.text}, ${piece.text}`,
      });
    }
  }
  return whole;
}

function piecesOf(
  field: Field,
  value: ParsedNode,
  document: Document.Parsed,
  file: string,
): Piece[] {
  const resolved = (node: ParsedNode): unknown => (isAlias(node) ? node.resolve(document) : node);
  const isList = field === 'given' || field === 'when';
  const whole = resolved(value);
  const items = isList && isSeq<ParsedNode>(whole) ? whole.items : [value];
  const pieces = items.map((item) => {
    const scalar = resolved(item);
    if (isScalar(scalar) && scalar.tag === undefined) return pieceOf(scalar as Scalar.Parsed, file);
    throw mistake(
      `"${field}" takes ${isList ? 'a list of texts' : 'a text'}. ${QUOTING}`,
      spanOf(item),
    );
  });
  if (!isList) return pieces;
  return (isSeq(whole) && whole.flow ? rejoined(pieces) : pieces).filter(({ text }) => text !== '');
}

function filedRule(node: ParsedNode, document: Document.Parsed, file: string): FiledRule {
  if (!isMap(node)) throw mistake(`This is not a rule. ${SHAPE}`, spanOf(node));
  const pieces = new Map<Field, Piece[]>();
  for (const { key, value } of node.items) {
    const word = isScalar(key) ? key.source : '';
    const field = FIELDS.find((each) => each === word);
    if (!field) {
      throw mistake(
        `There is no field "${word}".${didYouMean(word, FIELDS) || ` ${SHAPE}`}`,
        spanOf(key),
      );
    }
    if (value) pieces.set(field, piecesOf(field, value, document, file));
  }
  const textsOf = (field: Field): string[] => (pieces.get(field) ?? []).map(({ text }) => text);
  const textOf = (field: Field): string => {
    const text = textsOf(field).at(0);
    if (text !== undefined) return text;
    throw mistake(`This rule has no "${field}".`, spanOf(node.items.at(0)?.key ?? node));
  };
  const rule = {
    name: textOf('name'),
    given: textsOf('given'),
    from: textOf('from'),
    to: textOf('to'),
    when: textsOf('when'),
  };
  return { rule, node, pieces };
}

/** Undoes what copying from a web page or a review does to YAML. Every offset stays as it is. */
function tidied(file: string): string {
  return file
    .replaceAll(/\r(?!\n)/g, '\n')
    .replaceAll(/^`(?=``)/gm, '#')
    .replaceAll(/^[ \u00a0-]*(?:\w+:\u00a0+)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

/** At least one. Throws SqlError, with a span in the file. */
export function parseRuleFile(text: string): FiledRule[] {
  const file = tidied(text);
  // In this schema every value is a text, so TRUE, NULL and 1.0 stay as they were written.
  const documents = parseAllDocuments(file, { schema: 'failsafe', prettyErrors: false });
  const rules = documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const [start, end] = error.pos;
      const advice = ['DUPLICATE_KEY', 'TAB_AS_INDENT'].includes(error.code) ? '' : ` ${QUOTING}`;
      throw new SqlError('syntax', `This is not valid YAML: ${error.message}.${advice}`, {
        start,
        end,
      });
    }
    const { contents } = document;
    if (!contents || (isScalar(contents) && contents.source === '')) return [];
    const nodes = isSeq(contents) ? contents.items : [contents];
    return nodes.map((node) => filedRule(node, document, file));
  });
  if (rules.length === 0) throw mistake(`There is no rule here. ${SHAPE}`);
  return rules;
}

/** A text is its source without quotes, escapes and indentation, so they can be walked in step. */
function offsetIn(file: string, { start, end, text }: Piece, offset: number): number {
  let at = start;
  for (let i = 0; i <= offset && i < text.length; i++) {
    const found = /\s/.test(text[i]) ? -1 : file.indexOf(text[i], at);
    if (found < 0 || found >= end) continue;
    if (i === offset) return found;
    at = found + 1;
  }
  return at;
}

/** Throws SqlError, with a span in the file. */
export function readFiledRule(filed: FiledRule, file: string, options?: DialectOption): ReadRule {
  try {
    return readRule(filed.rule, options);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    const { kind, message, place } = error;
    const piece = filed.pieces.get(place.field)?.at(place.index ?? 0);
    if (!piece) throw new SqlError(kind, message, spanOf(filed.node));
    const span = error.span ?? { start: 0, end: piece.text.length };
    const start = offsetIn(file, piece, span.start);
    const end = offsetIn(file, piece, Math.max(span.start, span.end - 1)) + 1;
    throw new SqlError(kind, message, { start, end: Math.min(end, file.length) });
  }
}

const STYLE = { schema: 'failsafe', lineWidth: 0, flowCollectionPadding: false } as const;

function flowList(items: readonly string[]): string {
  const oneLine = { collectionStyle: 'flow', doubleQuotedAsJSON: true } as const;
  const defaultStringType = items.some((item) => item.includes('\n')) ? 'QUOTE_DOUBLE' : 'PLAIN';
  return stringify(items, { ...STYLE, ...oneLine, defaultStringType }).trim();
}

export function ruleToYaml({ name, given, from, to, when = [] }: UserRule): string {
  const sides = stringify({ from: from.trim(), to: to.trim() }, STYLE);
  return `${stringify({ name }, STYLE)}given: ${flowList(given)}\n${sides}when: ${flowList(when)}\n`;
}

/** The file with other conditions for one of its rules. All else stays as it was typed. */
export function withConditions(
  file: string,
  { node }: FiledRule,
  conditions: readonly string[],
): string {
  const field = `when: ${flowList(conditions)}`;
  const own = node.items.find(({ key }) => isScalar(key) && key.source === 'when');
  const { key, value } = own ?? node.items.at(-1)!;
  const end = file.slice(0, (value ?? key).range[1]).trimEnd().length;
  if (own) return file.slice(0, key.range[0]) + field + file.slice(end);
  if (node.flow) return `${file.slice(0, end)}, ${field}${file.slice(end)}`;
  const indent = ' '.repeat(key.range[0] - file.lastIndexOf('\n', key.range[0]) - 1);
  const lineEnd = end + file.slice(end).search(/\r?\n|$/);
  return `${file.slice(0, lineEnd)}\n${indent}${field}${file.slice(lineEnd)}`;
}
