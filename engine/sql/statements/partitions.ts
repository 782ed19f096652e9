import type { PartitionBound, RangeEnd } from '../alterSyntax.ts';
import type { Parser } from '../cursor.ts';
import type { Expression } from '../syntax.ts';

function parseRangeEnd(p: Parser): RangeEnd {
  const values: Expression[] = [];
  let rest: RangeEnd['rest'];
  p.parenthesisedList(() => {
    const open = p.acceptAny('minvalue', 'maxvalue');
    if (open) rest ??= open;
    else if (rest) throw p.unexpected(rest.toUpperCase());
    else values.push(p.expression());
  });
  return { values, rest };
}

export function parsePartitionBound(p: Parser): PartitionBound {
  const { start } = p.token;
  if (p.accept('default')) return { kind: 'default', span: p.spanFrom(start) };
  p.expect('for', 'values');
  switch (p.expectAny('from', 'in', 'with')) {
    case 'from': {
      const from = parseRangeEnd(p);
      p.expect('to');
      return { kind: 'range', from, to: parseRangeEnd(p), span: p.spanFrom(start) };
    }
    case 'in': {
      const values = p.parenthesisedList(() => p.expression());
      return { kind: 'list', values, span: p.spanFrom(start) };
    }
    case 'with':
      p.skip();
      return { kind: 'hash', span: p.spanFrom(start) };
  }
}
