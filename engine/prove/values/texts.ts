/** Of text the solver knows only the order. That is enough for what these make of the empty text. */
import type { Call } from '../../plan/expression.ts';
import { BOOLEAN, TEXT } from '../../types/index.ts';
import type { Value } from '../../types/type.ts';
import type { Encoding } from '../encoding.ts';
import { larger } from '../smt/arithmetic.ts';
import { ite, or } from '../smt/logic.ts';
import { exactly, NO, YES, ZERO } from '../smt/term.ts';
import { approximate } from './approximate.ts';
import { isConstant } from './constants.ts';
import { areEqual, choose, plain, type Symbolic } from './symbolic.ts';

const join = (...texts: Value[]): string => (texts as string[]).join('');

function like(encoding: Encoding, [text, pattern]: readonly Symbolic[]): Symbolic | undefined {
  const written = isConstant(pattern) ? encoding.constants.decode(pattern) : undefined;
  if (typeof written !== 'string') return undefined;
  if (/^%+$/.test(written)) return plain(BOOLEAN, YES, text.isNull);
  return /[%_\\]/.test(written) ? undefined : plain(BOOLEAN, areEqual(text, pattern), text.isNull);
}

/** Nothing, where no more is known of the call than of any other. */
export function textCall(
  encoding: Encoding,
  { fn, span }: Call,
  args: readonly Symbolic[],
): Symbolic | undefined {
  if (
    fn.opaque ||
    fn.isVariant ||
    args.every(isConstant) ||
    args.some(({ type }) => type !== TEXT)
  ) {
    return undefined;
  }
  const empty = encoding.constants.encode('', TEXT);
  const joined = (a: Symbolic, b: Symbolic): Symbolic => {
    const longer = approximate(
      encoding,
      { name: '||', returns: TEXT, nulls: 'strict', run: join, span },
      [a, b],
    );
    const value = ite(areEqual(a, empty), b.value, ite(areEqual(b, empty), a.value, longer.value));
    return plain(TEXT, value, or(a.isNull, b.isNull));
  };
  const [first, second] = args;
  switch (fn.name) {
    case '||':
      return joined(first, second);
    case 'concat':
      return args
        .map((arg) => ({ ...choose(arg.isNull, empty, arg), isNull: NO }))
        .reduce((a, b) => joined(a, b));
    case 'like':
      return args.length === 2 ? like(encoding, args) : undefined;
    case 'length': {
      const length = approximate(encoding, { ...fn, span }, args);
      return {
        ...length,
        value: ite(areEqual(first, empty), ZERO, larger(length.value, exactly(1))),
      };
    }
    default:
      return undefined;
  }
}
