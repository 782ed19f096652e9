import type { Parser } from '../cursor.ts';
import type { Expression, GroupBy, GroupItem } from '../syntax.ts';
import { groupedPositions } from '../templates.ts';
import { spanOf } from '../token.ts';

/** `(a, b)` groups by both columns, and not by one row value. */
function parseColumns(p: Parser): readonly Expression[] {
  if (p.accept('(', ')')) return [];
  const flatten = (expression: Expression): Expression[] =>
    expression.kind === 'row' ? expression.items.flatMap(flatten) : [expression];
  return flatten(p.expression());
}

function parseItem(p: Parser): GroupItem {
  const { start } = p.token;
  const kind = p.peek().key === '(' ? p.acceptAny('rollup', 'cube') : undefined;
  if (kind) {
    return { kind, elements: p.parenthesisedList(() => parseColumns(p)), span: p.spanFrom(start) };
  }
  if (p.accept('grouping', 'sets')) {
    const items = p.nested(() => p.parenthesisedList(() => parseItem(p)));
    return { kind: 'groupingSets', items, span: p.spanFrom(start) };
  }
  return { kind: 'set', expressions: parseColumns(p), span: p.spanFrom(start) };
}

function parseGroupingMacro(p: Parser): GroupBy | undefined {
  const length = groupedPositions(p.token.text);
  if (length === undefined) return undefined;
  const span = spanOf(p.take());
  const expressions = Array.from({ length }, (_, i): Expression => ({
    kind: 'number',
    text: `${i + 1}`,
    span,
  }));
  return { items: [{ kind: 'set', expressions, span }], distinct: false, span };
}

export function parseGroupBy(p: Parser, atListEnd: () => boolean): GroupBy | undefined {
  const { start } = p.token;
  if (p.atKind('macro')) return parseGroupingMacro(p);
  if (!p.accept('group')) return undefined;
  p.expect('by');
  const quantifier = p.acceptAny('all', 'distinct');
  if (quantifier === 'all' && atListEnd()) {
    return { items: 'all', distinct: false, span: p.spanFrom(start) };
  }

  let items = [parseItem(p)];
  while (p.accept(',') && !atListEnd()) items.push(parseItem(p));
  if (p.at('with', 'totals')) throw p.unsupported('WITH TOTALS');
  if (p.at('grouping', 'sets')) throw p.unsupported('GROUPING SETS after a list of columns');
  if (p.at('with', 'rollup') || p.at('with', 'cube')) {
    p.take();
    const kind = p.expectAny('rollup', 'cube');
    const elements = items.map((item) => {
      if (item.kind !== 'set') {
        throw p.unsupported(`WITH ${kind.toUpperCase()} after grouping sets`, item.span);
      }
      return item.expressions;
    });
    items = [{ kind, elements, span: p.spanFrom(items[0].span.start) }];
  }
  return { items, distinct: quantifier === 'distinct', span: p.spanFrom(start) };
}
