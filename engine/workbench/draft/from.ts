/** The tables of a FROM clause, and those among them that must be drafted. */
import { columnNamesOf, hasUnnamedColumns } from '../../bind/fromFunctions.ts';
import type { FromItem, JoinSyntax } from '../../sql/syntax.ts';
import { visibleName, type SyntaxOf } from '../../sql/walk.ts';
import { match, readCondition, readValue } from './evidence.ts';
import { Domain } from './model.ts';
import type { Reading } from './reading.ts';
import { findIn, sourceNamed, surely, type Scope } from './scope.ts';
import { folded, known, renamed, without, type Slot, type DraftRelation } from './source.ts';

export type Joined = Pick<Scope, 'sources' | 'slots'>;

export const NO_TABLES: Joined = { sources: [], slots: [] };

export function within(parent: Scope, joined: Joined): Scope {
  return { ...joined, parent, commonTables: parent.commonTables };
}

function single(item: FromItem, own: readonly Slot[], items?: Domain): Joined {
  const name = visibleName(item);
  const slots = renamed(own, item.alias?.columns ?? []);
  const source: DraftRelation = {
    name: name && folded(name),
    formerName: item.kind === 'table' ? folded(item.parts[item.parts.length - 1]) : undefined,
    isAliased: item.alias !== undefined,
    slots,
    item: items,
  };
  return { sources: [source], slots };
}

function unnested(item: FromItem, array: Domain, more: readonly Slot[], reading: Reading): Joined {
  const items = array.items();
  const own = known(visibleName(item)?.text ?? 'unnest', items);
  if (!reading.hasStructs) return single(item, [own, ...more], items);
  array.markNested();
  return single(item, [own, { kind: 'fields' }, ...more], items);
}

function readFunction(item: SyntaxOf<'function'>, scope: Scope, reading: Reading): Joined {
  const { call, offset } = item;
  const reader = reading.reader(scope);
  const more = offset ? [known(offset.text, new Domain())] : [];
  if (call.name.text === 'unnest' && call.args.length === 1) {
    return unnested(item, readValue(call.args[0], reader), more, reading);
  }
  readValue(call, reader);
  const slots: Slot[] = columnNamesOf(item).map((name) => known(name, new Domain()));
  if (call.unrunnable && hasUnnamedColumns(item)) slots.push({ kind: 'fields' });
  return single(item, [...slots, ...more]);
}

function readJoin(join: JoinSyntax, scope: Scope, lateral: Scope, reading: Reading): Joined {
  const left = readFrom(join.left, scope, lateral, reading);
  const beside = {
    sources: [...lateral.sources, ...left.sources],
    slots: [...lateral.slots, ...left.slots],
  };
  const right = readFrom(
    join.right,
    scope,
    { ...lateral, ...beside },
    reading,
    !join.on && !join.using,
  );
  const shared =
    join.using ?? (join.natural ? [{ text: 'id', doubleQuoted: false, span: join.span }] : []);
  const merged = shared.map((name) => {
    const [a, b] = [left, right].map(({ slots }) => findIn(slots, name, surely(reading.boldness)));
    if (a && b) match(a, b);
    return known(name.text, a ?? b ?? new Domain());
  });
  const both = {
    sources: [...left.sources, ...right.sources],
    slots: [...merged, ...without([...left.slots, ...right.slots], shared)],
  };
  if (join.on) {
    readCondition(join.on, reading.reader(within(scope, both), [left.sources, right.sources]));
  }
  if (join.type === 'semi' || join.type === 'anti') return left;
  return join.alias ? single(join, both.slots) : both;
}

/** `lateral` also sees the items to the left. A table with a join condition is no path to an array. */
export function readFrom(
  item: FromItem,
  scope: Scope,
  lateral: Scope,
  reading: Reading,
  mayBeArray = true,
): Joined {
  switch (item.kind) {
    case 'table': {
      const { parts, stored, span } = item;
      const isPath = mayBeArray && !stored && parts.length > 1 && parts[0].span !== parts[1].span;
      if (!isPath || !sourceNamed(parts[0], lateral)) {
        return single(item, reading.table(item, scope));
      }
      return unnested(item, reading.reader(lateral).column(parts, span), [], reading);
    }
    case 'derived':
      return single(item, reading.query(item.query, item.lateral ? lateral : scope));
    case 'function':
      return readFunction(item, lateral, reading);
    case 'join':
      return readJoin(item, scope, lateral, reading);
  }
}
