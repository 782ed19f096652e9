/** One line of MySQL's tree, which is a phrase in English and then its figures. */
import type { Span } from '../../../base/error.ts';
import { newNode, type ImportedNode, type Metrics } from '../model.ts';
import { splitOutside, withoutParentheses } from '../text/brackets.ts';
import { readNumber } from '../text/values.ts';

const FIGURES = /\s+\((?:cost=|rows=|actual time=|never executed)[^()]*\)(?: \([^()]*\))?$/;
/** Names that a table or a number follows directly. */
const NAME_BEFORE_OBJECT =
  /^(?:Materialize(?: recursive| union)? CTE|Update|Select|Remove duplicate)(?= )/;
const NAME = /^.+?(?=[:,]| \(| (?:on|in|into|from|for|using|with|by|sorted) |$)/;
const STRATEGY = /^\((?:FirstMatch|LooseScan)\) ?/;
const LABELLED = /^(?:with )?(index condition|extra conditions): (.*)$/s;

export function readMysqlOperator(printed: string, span: Span): ImportedNode {
  const [figures = ''] = FIGURES.exec(printed) ?? [];
  const text = withStandardQuotes(printed.slice(0, printed.length - figures.length));
  const name = (NAME_BEFORE_OBJECT.exec(text) ?? NAME.exec(text))?.[0] ?? text;
  const node = newNode(name, span);
  addArguments(node, text.slice(name.length).trim());
  Object.assign(node.metrics, readFigures(figures));
  return node;
}

/** The other readers know a quote inside a string only as two quotes. */
export function withStandardQuotes(text: string): string {
  return text.replace(/\\[\\']/g, (escape) => (escape === "\\'" ? "''" : escape));
}

function addArguments(node: ImportedNode, text: string): void {
  const strategy = STRATEGY.exec(text)?.[0] ?? '';
  if (strategy) node.extras.push({ key: 'Strategy', value: withoutParentheses(strategy.trim()) });
  const rest = text.slice(strategy.length);
  const subjectEnd = rest.search(/[:,] |(?:^| )(?:over )?\(|$/);
  node.subject = rest.slice(0, subjectEnd) || undefined;
  const remainder = rest.slice(subjectEnd).trim();
  if (remainder.startsWith(':')) {
    node.details.push({ key: '', value: remainder.slice(1).trim() });
    return;
  }
  for (const part of splitOutside(remainder, ', ').filter(Boolean)) {
    const [, key = '', value = part] = LABELLED.exec(part) ?? [];
    if (part !== '(no condition)') node.details.push({ key, value });
  }
}

function readFigures(text: string): Metrics {
  const estimate = /\((?:cost=(?:\S+\.\.)?(\S+) )?rows=([^)]+)\)/.exec(text);
  const actual = /actual time=\S+\.\.(\S+) rows=(\S+) loops=(\d+)/.exec(text);
  return {
    cost: readNumber(estimate?.[1]),
    estimatedRows: readNumber(estimate?.[2]),
    milliseconds: readNumber(actual?.[1]),
    rows: readNumber(actual?.[2]),
    loops: text.includes('never executed') ? 0 : readNumber(actual?.[3]),
  };
}
