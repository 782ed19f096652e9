/** Finding the overload that a call means in a dialect. */
import { chooseAggregate, chooseScalar, isAggregateName } from '../functions/index.ts';
import { chooseOverload } from '../functions/overloads.ts';
import type { Overload, Shelf } from '../functions/shelf.ts';
import type { AggregateFunction, ScalarFunction } from '../functions/signature.ts';
import type { SqlType } from '../types/type.ts';
import type { Dialect } from './dialect.ts';

/** Only so many arguments are tried in other types. A variadic function takes any type itself. */
const MOST_RECAST = 4;

/** The types as they are, then with stand-ins, the fewest and likeliest first. */
function typeLists({ types }: Dialect, argTypes: readonly SqlType[]): SqlType[][] {
  let lists = [{ list: [] as SqlType[], cost: 0 }];
  for (const [position, type] of argTypes.entries()) {
    const choices = [type, ...(position < MOST_RECAST ? types.standIns(type) : [])];
    lists = lists.flatMap(({ list, cost }) =>
      choices.map((choice, rank) => ({ list: [...list, choice], cost: cost + rank })),
    );
  }
  return lists.sort((a, b) => a.cost - b.cost).map(({ list }) => list);
}

function choose<T extends Overload>(
  dialect: Dialect,
  own: Shelf<T>,
  chooseShared: (name: string, argTypes: readonly SqlType[]) => T | undefined,
  name: string,
  argTypes: readonly SqlType[],
): T | undefined {
  const { functions } = dialect;
  if (argTypes.some(({ isOpaque }) => isOpaque)) return undefined;
  for (const types of typeLists(dialect, argTypes)) {
    const made = own.make(name, types);
    if (made) return { ...made, isVariant: true };
    const listed = own.choose(name, types);
    const found = functions.shares(name) ? chooseShared(name, types) : undefined;
    const shared = found && functions.shares(name, found.params) ? found : undefined;
    const fitsBetter = listed && shared && chooseOverload(name, [listed, shared], types) === shared;
    if (listed && !fitsBetter) return { ...listed, isVariant: true };
    if (shared) return shared;
  }
  return undefined;
}

export function scalarIn(
  dialect: Dialect,
  name: string,
  argTypes: readonly SqlType[],
): ScalarFunction | undefined {
  return choose(dialect, dialect.functions.own.scalars, chooseScalar, name, argTypes);
}

export function aggregateIn(
  dialect: Dialect,
  name: string,
  argTypes: readonly SqlType[],
): AggregateFunction | undefined {
  return choose(dialect, dialect.functions.own.aggregates, chooseAggregate, name, argTypes);
}

export function isAggregateIn({ functions: { own } }: Dialect, name: string): boolean {
  return own.aggregates.has(name) || (!own.scalars.has(name) && isAggregateName(name));
}

export function hasOwnFunction({ functions: { own } }: Dialect, name: string): boolean {
  return own.scalars.has(name) || own.aggregates.has(name);
}
