/** `*`, and what other dialects let follow it. */
import type { Parser } from '../cursor.ts';
import type { Name, Replacement, Star } from '../syntax.ts';
import { atQuery } from './parentheses.ts';

/** The parentheses may be left out around one item. */
function oneOrList<T>(p: Parser, item: () => T): T[] {
  return p.at('(') ? p.parenthesisedList(item) : [item()];
}

function parseExcept(p: Parser): Name[] {
  // `SELECT * EXCEPT (SELECT ...)` is a set operation.
  const isExcept = p.at('except', '(') && (p.atName(2) || p.atReservedName(2)) && !atQuery(p, 2);
  if (!isExcept && !p.at('exclude')) return [];
  p.take();
  return oneOrList(p, () => p.name('a column name'));
}

function parseReplacement(p: Parser): Replacement {
  const expression = p.expression();
  p.accept('as');
  return { expression, name: p.label('a column name') };
}

function parseRenaming(p: Parser): { from: Name; to: Name } {
  const from = p.name('a column name');
  p.accept('as');
  return { from, to: p.label() };
}

export function parseStar(p: Parser, qualifier: readonly Name[], start: number): Star {
  p.expect('*');
  const except = parseExcept(p);
  const replace = p.accept('replace') && oneOrList(p, () => parseReplacement(p));
  const rename = p.accept('rename') && oneOrList(p, () => parseRenaming(p));
  if (p.atAny('apply', 'ilike', 'like')) throw p.unsupported(`* ${p.token.key.toUpperCase()}`);
  return {
    kind: 'star',
    qualifier,
    except,
    ...(replace && { replace }),
    ...(rename && { rename }),
    span: p.spanFrom(start),
  };
}
