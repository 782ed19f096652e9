/** What the dialects' tables are made with. */
import { orText, type Held, type OverloadMaker } from '../functions/define.ts';
import { chooseScalar } from '../functions/index.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import { joinTexts } from '../functions/strings.ts';
import { wordSet } from '../sql/keywords.ts';
import { TEXT } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { FunctionTable, TypeRules } from './dialect.ts';

export const WINDOW_NAMES = `
  row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value`;

export const isNumber = ({ category }: SqlType): boolean => category === 'number';
export const isText = ({ category }: SqlType): boolean => category === 'text';

/** Names, and the test that each parameter of an overload must pass, if not all are shared. */
type Shared = readonly [names: string, takes?: (param: SqlType) => boolean];

export function sharing(...groups: readonly Shared[]): FunctionTable['shares'] {
  const tests = new Map(
    groups.flatMap(([names, takes = () => true]) =>
      [...wordSet(names)].map((name) => [name, takes] as const),
    ),
  );
  return (name, params = []) => {
    const takes = tests.get(name);
    return takes !== undefined && params.every(takes);
  };
}

/** A cast of a dialect's own. It is a call in the plan, so no rule takes it for PostgreSQL's. */
export function ownCast<From extends SqlType, To extends SqlType>(
  from: From,
  to: To,
  run: (value: Held<From>) => Held<To> | null,
  traits: Partial<Pick<ScalarFunction, 'nulls' | 'canFail'>> = {},
): ScalarFunction {
  return {
    name: `cast to ${to.name}`,
    params: [from],
    returns: to.base,
    nulls: 'strict',
    canFail: false,
    ...traits,
    run: run as ScalarFunction['run'],
    spell: (operand) => `CAST(${operand(0)} AS ${to.name})`,
  };
}

/** `||`, `concat` or `concat_ws` of values of any type, each written as `textOf` writes it. */
export function concatenation(
  name: string,
  nulls: 'strict' | 'never' | 'first',
  textOf: (type: SqlType) => ((value: Value) => string) | undefined,
): [string, OverloadMaker] {
  const make: OverloadMaker = (argTypes) => {
    const params = argTypes.map(orText);
    const writers = params.flatMap((type) => textOf(type) ?? []);
    if (params.length === 0 || writers.length < params.length) return undefined;
    const run = (...values: Value[]): Value => {
      const texts = values.flatMap((value, i) => (value === null ? [] : writers[i](value)));
      if (nulls !== 'first') return joinTexts(texts);
      return values[0] === null ? null : joinTexts(texts.slice(1), texts[0]);
    };
    return { name, params, returns: TEXT, nulls, canFail: false, run };
  };
  return [name, make];
}

/** The number that a text starts with, and otherwise 0. */
export function leadingNumber(text: string): number {
  return Number(/^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i.exec(text)?.[0] ?? 0);
}

/** LIKE after `fold`. `usualEscape` holds where no ESCAPE is written. */
export function foldingLike(
  fold: (text: string) => string,
  usualEscape: string,
): [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const like = types.every(isText) ? chooseScalar('like', [TEXT, TEXT, TEXT]) : undefined;
    if (!like) return undefined;
    const run = (text: Value, pattern: Value, escape: Value = usualEscape): Value =>
      like.run(...[text, pattern, escape].map((part) => fold(part as string)));
    const isSafeWith: ScalarFunction['isSafeWith'] = ([text, pattern, escape]) =>
      like.isSafeWith?.([text, pattern, types.length > 2 ? escape : usualEscape]) ?? false;
    return { ...like, params: types.map(() => TEXT), run, isSafeWith };
  };
  return ['like', make];
}

/** GREATEST or LEAST, where one NULL makes the whole NULL. */
export function nullingExtreme(
  name: 'greatest' | 'least',
  rules: TypeRules,
): [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const type = rules.common(types, 'expression');
    const skipping =
      type &&
      chooseScalar(
        name,
        types.map(() => type),
      );
    return skipping && { ...skipping, nulls: 'strict' };
  };
  return [name, make];
}
