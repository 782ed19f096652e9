/** Numbers, parameters and symbols, which read alike wherever they stand. */
import { makeToken, matchAt, WORD, type Token } from './token.ts';

const NUMBER = /(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy;
const RADIX_NUMBER = /0(?:x[\da-f]{1,64}|o[0-7]{1,64}|b[01]{1,256})\b/iy;
const NUMBER_SUFFIX = /^(?:[lsydf]|bd)$/i;
const PARAMETER = /\$[\p{L}\p{N}_]+|\?\d*|@@?[\p{L}_][\p{L}\p{N}_.]*/uy;
/** Those of PostgreSQL's JSON, ranges, networks, geometry, text search, trigrams and vectors. */
const RARE_OPERATOR =
  /\?(?:\|(?![|\d])|&(?![&\d]))|@@@?(?![\p{L}_])|@\?|@-@|#-|<[#+~%]>|<<->|<->>|<<[=|]|>>=|\|>>|&<\|?|\|?&>|-\|-|~[<>]=?~|~=|!!(?= )|<<?%(?![s(])|%>>?/uy;
const SYMBOL =
  /<=>|<->|->>?|#>>?|!?~~?\*?|\|\|?\/(?!\*)|\|[|>]|<[=><@]|>[=>]|[!=:^]=|![<>]|::|=>|@>|\^@|&&|\*\*|\/\/|[-+*/%^<>=(),;.:&|#!@[\]{}]/y;

function readNumber(text: string, written: string, start: number): Token {
  const suffix = matchAt(WORD, text, start + written.length) ?? '';
  const end = start + written.length + suffix.length;
  if (/^0[xob]/i.test(written) && !suffix) {
    return makeToken('number', BigInt(written).toString(), start, end);
  }
  if ((suffix && !NUMBER_SUFFIX.test(suffix)) || /_(?!\d)|\._/.test(written)) {
    return makeToken(
      'invalid',
      'This is neither a number nor a name. Is a space missing?',
      start,
      end,
    );
  }
  return makeToken('number', written.replaceAll('_', '') + suffix.toLowerCase(), start, end);
}

export function readNumberOrSymbol(text: string, start: number): Token {
  const number = matchAt(RADIX_NUMBER, text, start) ?? matchAt(NUMBER, text, start);
  if (number !== undefined) return readNumber(text, number, start);
  const operator = matchAt(RARE_OPERATOR, text, start);
  if (operator !== undefined) {
    return makeToken('symbol', operator, start, start + operator.length);
  }
  const parameter = matchAt(PARAMETER, text, start);
  if (parameter !== undefined) {
    return makeToken('parameter', parameter, start, start + parameter.length);
  }
  const symbol = matchAt(SYMBOL, text, start);
  if (symbol !== undefined) return makeToken('symbol', symbol, start, start + symbol.length);
  const [character] = text.slice(start, start + 2);
  const message = `The character "${character}" has no meaning here.`;
  return makeToken('invalid', message, start, start + character.length);
}
