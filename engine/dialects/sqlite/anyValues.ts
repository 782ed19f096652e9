/** Functions that take values of any storage class, as all of SQLite's do. */
import { orText, type OverloadMaker } from '../../functions/define.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { TEXT } from '../../types/index.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { writtenCollation } from './collations.ts';
import { readerOf, writerOf, type Stored } from './values.ts';

export type Maker = [string, OverloadMaker];
export type Traits = Partial<Pick<ScalarFunction, 'nulls' | 'canFail' | 'spell'>>;

/** How many arguments, or the fewest and the most. */
type Arity = number | readonly [number, number];

/** With no type for these arguments there is no overload. */
type Returns = SqlType | ((params: readonly SqlType[]) => SqlType | undefined);

export const OR_NULL: Traits = { nulls: 'strict-or-null' };

/** `run` is given the NULLs too, unless the traits call it strict. */
export function withNulls(
  name: string,
  arity: Arity,
  returning: Returns,
  run: (...args: (Stored | null)[]) => Stored | null,
  traits: Traits,
): Maker {
  const [fewest, most] = typeof arity === 'number' ? [arity, arity] : arity;
  const make: OverloadMaker = (types) => {
    const params = types.map(orText);
    const readers = params.flatMap((type) => readerOf(type) ?? []);
    const type = typeof returning === 'function' ? returning(types) : returning;
    const fits = types.length >= fewest && types.length <= most && readers.length === types.length;
    if (!type || !fits) return undefined;
    const write = writerOf(type);
    return {
      name,
      params,
      // A COLLATE holds for all the text that is made from its operand.
      returns: type === TEXT ? (writtenCollation(params) ?? TEXT) : type,
      nulls: 'maybe',
      canFail: false,
      ...traits,
      run(...values: Value[]) {
        const result = run(
          ...values.map((value, i) => (value === null ? null : readers[i](value))),
        );
        return result === null ? null : write(result);
      },
    };
  };
  return [name, make];
}

export function strict(
  name: string,
  arity: Arity,
  returning: Returns,
  run: (...args: Stored[]) => Stored | null,
  traits: Traits = {},
): Maker {
  const given = run as Parameters<typeof withNulls>[3];
  return withNulls(name, arity, returning, given, { nulls: 'strict', ...traits });
}
