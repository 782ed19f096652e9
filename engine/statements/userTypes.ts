/** CREATE TYPE and CREATE DOMAIN. */
import { SqlError, type Span } from '../base/error.ts';
import { quoted } from '../base/failures.ts';
import { spanOfName } from '../catalog/catalog.ts';
import { isSamePlace, textsOf, type Placed } from '../catalog/namespace.ts';
import { Table } from '../catalog/table.ts';
import type { Domain, UserType } from '../catalog/userTypes.ts';
import type { CreateType, TypeBody } from '../sql/objectSyntax.ts';
import type { ConstraintSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { domainType } from '../types/domain.ts';
import { enumType } from '../types/enum.ts';
import { rowType } from '../types/opaque.ts';
import type { SqlType, Value } from '../types/type.ts';
import { resolveType } from './constants.ts';
import { bindCheck } from './enforce.ts';
import type { RowQuery } from './evaluate.ts';
import { requireTimeless } from './restrictions.ts';
import type { Session } from './session.ts';

/** Finds the values, of a table of one column named `value`, for which the condition is FALSE. */
function bindDomainCheck(session: Session, over: SqlType, condition: Expression): RowQuery {
  const table = new Table({ name: 'value', ownName: 'value', qualifier: [] }, session.dialect);
  table.addColumn({ name: 'value', declared: over, notNull: false }, []);
  return bindCheck(session, table, condition);
}

/** The domain with one more check. One that cannot run is kept by name alone. */
export function withCheck(
  session: Session,
  domainName: string,
  domain: Domain,
  syntax: ConstraintSyntax,
): Domain {
  const name = syntax.name?.text ?? `${domainName}_check${domain.checks.length || ''}`;
  if (syntax.kind !== 'check' && syntax.kind !== 'skipped') {
    throw new SqlError(
      'syntax',
      'A domain can have only NOT NULL, DEFAULT and CHECK.',
      syntax.span,
    );
  }
  const condition = syntax.kind === 'check' && !syntax.notValid ? syntax.condition : undefined;
  const failure = session.failureOf(() => {
    if (!condition) return;
    requireTimeless(condition, 'a CHECK');
    const { obstacle } = bindDomainCheck(session, domain.over, condition);
    if (obstacle) throw obstacle;
  });
  if (failure) session.note(syntax.span, 'skipped-domain-check', name, domainName, failure.message);
  return { ...domain, checks: [...domain.checks, failure ? { name } : { name, condition }] };
}

export function defineDomain(session: Session, place: Placed, domain: Domain): UserType {
  const { ownName, qualifier } = place;
  const { over, notNull } = domain;
  const checks = domain.checks.flatMap(({ name, condition }) =>
    condition ? { name, failures: bindDomainCheck(session, over, condition) } : [],
  );
  const check = (value: Value): void => {
    const row = { rowCount: 1, columns: [[value]] };
    const failed = checks.find(({ failures }) => failures.run(0, row).length > 0);
    if (!failed) return;
    const message = `The domain "${ownName}" refuses ${quoted(over.format(value))}, for which its CHECK "${failed.name}" is FALSE.`;
    throw new SqlError('runtime', message);
  };
  const type = domainType(ownName, over, checks.length > 0 ? { notNull, check } : { notNull });
  return { ownName, qualifier, type, domain };
}

export function defineEnum(place: Placed, labels: readonly string[], span: Span): UserType {
  const repeated = labels.find((label, at) => labels.indexOf(label) < at);
  if (repeated !== undefined) {
    throw new SqlError('bind', `An enum cannot have the label ${quoted(repeated)} twice.`, span);
  }
  return { ...place, type: enumType(place.ownName, labels) };
}

function typeFrom(session: Session, place: Placed, body: TypeBody, span: Span): UserType {
  if (body.kind === 'enum') return defineEnum(place, body.labels, span);
  if (body.kind === 'opaque') {
    return { ...place, fields: body.fields, type: rowType(place.ownName) };
  }
  const plain: Domain = {
    over: resolveType(session, body.over),
    notNull: body.column.notNull !== undefined,
    default: body.column.default,
    checks: [],
  };
  const domain = body.checks.reduce(
    (it, check) => withCheck(session, place.ownName, it, check),
    plain,
  );
  return defineDomain(session, place, domain);
}

export function requireFreeTypeName({ catalog }: Session, place: Placed, span: Span): void {
  const namesakes = catalog.types.exactly(place.ownName);
  // A base type is declared twice: first as a shell, for its functions to name.
  const taken = namesakes.find((it) => isSamePlace(it.qualifier, place.qualifier));
  if (taken?.type.isOpaque && !taken.domain) catalog.types.remove(taken);
  else if (taken) {
    throw new SqlError('bind', `A type named "${place.ownName}" already exists.`, span);
  }
}

export function runCreateType(session: Session, { name, body, span }: CreateType): void {
  const { catalog } = session;
  const place = catalog.searchPath.placeFor(textsOf(name));
  requireFreeTypeName(session, place, spanOfName(name));
  catalog.types.add(typeFrom(session, place, body, span));
}
