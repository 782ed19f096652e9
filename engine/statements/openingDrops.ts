/** A report often starts by dropping what its author's last attempt left behind. */
import { lastPart } from '../catalog/catalog.ts';
import type { Drop, QualifiedName } from '../sql/statementSyntax.ts';
import type { Session } from './session.ts';

const CREATION =
  /\bcreate\s+(?:\w+\s+){0,4}?(?:table|view|type|domain)\s+(?:if\s+not\s+exists\s+)?([^\s(;]+)/gi;

function isCreatedIn(script: string, name: string): boolean {
  for (const [, written] of script.matchAll(CREATION)) {
    const created = written.replace(/^.*\.|["`[\]]/g, '');
    if (created.toLowerCase() === name.toLowerCase()) return true;
  }
  return false;
}

function isMissing({ catalog }: Session, { what }: Drop, name: QualifiedName): boolean {
  if (what === 'table' || what === 'view') return catalog.lookUp(name).length === 0;
  const folded = lastPart(name).toLowerCase();
  const hasType = catalog.types.all().some(({ ownName }) => ownName.toLowerCase() === folded);
  return what === 'type' && !hasType;
}

/** Any other DROP of what does not exist may be a slip, and stays an error. */
export function withoutOpeningDrops(session: Session, drop: Drop): Drop {
  if (drop.ifExists || session.options.strict || session.isTentative) return drop;
  const rest = session.script.slice(drop.span.end);
  const passed = drop.names.filter(
    (name) =>
      isMissing(session, drop, name) && (!session.hasCreated || isCreatedIn(rest, lastPart(name))),
  );
  for (const name of passed) session.note(drop.span, 'opening-drop', lastPart(name));
  return { ...drop, names: drop.names.filter((name) => !passed.includes(name)) };
}
