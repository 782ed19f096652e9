/** Functions with keywords between their arguments. Each becomes a plain call. */
import type { Parser } from '../cursor.ts';
import type { Expression } from '../syntax.ts';
import { spanOf } from '../token.ts';
import { POWER } from './precedence.ts';

/** Reads what is between the parentheses. */
type Form = (p: Parser) => { name: string; args: Expression[] };

function moreArguments(p: Parser): Expression[] {
  return p.accept(',') ? p.list(() => p.expression()) : [];
}

const extract: Form = (p) => {
  if (!p.atKind('word') && !p.atKind('string')) throw p.unexpected('a field such as YEAR');
  const field = p.take();
  // BigQuery's WEEK(MONDAY).
  const day = p.at('(') ? `(${p.parenthesised(() => p.label('a day').text)})` : '';
  p.expectAny('from', ',');
  const value = field.text.toLowerCase() + day;
  return {
    name: 'extract',
    args: [{ kind: 'string', value, span: spanOf(field) }, p.expression()],
  };
};

const position: Form = (p) => {
  const sought = p.expression(POWER.membership);
  p.expectAny('in', ',');
  return { name: 'position', args: [p.expression(), sought] };
};

const substring: Form = (p) => {
  const text = p.expression();
  let from = p.accept('from') ? p.expression() : undefined;
  const length = p.accept('for') ? p.expression() : undefined;
  from ??= p.accept('from') ? p.expression() : undefined;
  if (length) from ??= { kind: 'number', text: '1', span: length.span };
  const rest = from ? [from, ...(length ? [length] : [])] : moreArguments(p);
  return { name: 'substring', args: [text, ...rest] };
};

const overlay: Form = (p) => {
  const args = [p.expression()];
  if (!p.accept('placing')) return { name: 'overlay', args: [...args, ...moreArguments(p)] };
  args.push(p.expression());
  p.expect('from');
  args.push(p.expression());
  if (p.accept('for')) args.push(p.expression());
  return { name: 'overlay', args };
};

const TRIM_FUNCTIONS = { both: 'btrim', leading: 'ltrim', trailing: 'rtrim' };

const trim: Form = (p) => {
  const name = TRIM_FUNCTIONS[p.acceptAny('both', 'leading', 'trailing') ?? 'both'];
  p.accept('from');
  const first = p.expression();
  return { name, args: p.accept('from') ? [p.expression(), first] : [first, ...moreArguments(p)] };
};

const FORMS = new Map(Object.entries({ extract, position, substring, overlay, trim }));

export function parseSpecialForm(p: Parser): Expression | undefined {
  const form = FORMS.get(p.token.key);
  if (!form || p.peek().key !== '(') return undefined;
  const word = p.take();
  const { name, args } = p.parenthesised(() => form(p));
  return {
    kind: 'call',
    name: { text: name, doubleQuoted: false, span: spanOf(word) },
    args,
    span: p.spanFrom(word.start),
  };
}
