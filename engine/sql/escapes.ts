/** Backslash escapes, which PostgreSQL and MySQL read differently. */

const POSTGRES_LETTERS = new Map(
  Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }),
);

// MySQL keeps the backslash before % and _, for LIKE to see.
const MYSQL_LETTERS = new Map(
  Object.entries({ 0: '\0', b: '\b', n: '\n', r: '\r', t: '\t', Z: '\x1a', '%': '\\%', _: '\\_' }),
);

const POSTGRES_ESCAPE =
  /((?:\\[0-7]{1,3}|\\x[\da-fA-F]{1,2})+)|\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\([^])/g;

const utf8 = new TextDecoder();

function decodeBytes(escapes: string): string {
  const bytes = escapes
    .split('\\')
    .slice(1)
    .map((digits) =>
      digits.startsWith('x') ? parseInt(digits.slice(1), 16) : parseInt(digits, 8),
    );
  return utf8.decode(Uint8Array.from(bytes));
}

/** As in `E'...'` strings and COPY data. */
export function unescapePostgres(text: string): string {
  return text.replace(POSTGRES_ESCAPE, (_, bytes?: string, code?: string, letter: string = '') => {
    if (bytes !== undefined) return decodeBytes(bytes);
    if (code !== undefined) return String.fromCodePoint(parseInt(code.slice(1), 16));
    return POSTGRES_LETTERS.get(letter) ?? letter;
  });
}

export function unescapeMysql(text: string): string {
  return text.replace(/\\([^])/g, (_, letter: string) => MYSQL_LETTERS.get(letter) ?? letter);
}
