/** Changed copies of syntax trees. */
import type { Expression } from './syntax.ts';
import { syntaxParts } from './walk.ts';

type Replace = (part: Expression) => Expression;

/** Rewrites each object of a tree, from the leaves up. What is not touched keeps its identity. */
export function mapSyntax(value: unknown, replace: (part: object) => object): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(
    ([key, old]: [string, unknown]) => [key, mapSyntax(old, replace), old] as const,
  );
  if (entries.every(([, part, old]) => part === old)) return replace(value);
  return Array.isArray(value)
    ? entries.map(([, part]) => part)
    : replace(Object.fromEntries(entries));
}

/** Replaces each part of an expression that holds no subquery, such as a CHECK or a DEFAULT. */
export function mapExpression(expression: Expression, replace: Replace): Expression {
  return mapSyntax(expression, (part) =>
    'kind' in part && 'span' in part ? replace(part as Expression) : part,
  ) as Expression;
}

/** `rename` is given each column's name. A table's name before it is dropped. */
export function withColumnsRenamed(
  expression: Expression,
  rename: (name: string) => string,
): Expression {
  return mapExpression(expression, (part) => {
    if (part.kind !== 'name') return part;
    const [name] = part.parts.slice(-1);
    return { ...part, parts: [{ ...name, text: rename(name.text) }] };
  });
}

/** A domain's check, as a check of a column. */
export function withValueAs(condition: Expression, column: string): Expression {
  return withColumnsRenamed(condition, () => column);
}

export function columnsMentioned(expression: Expression): Set<string> {
  return new Set(
    syntaxParts(expression).flatMap((part) =>
      part.kind === 'name' ? part.parts[part.parts.length - 1].text : [],
    ),
  );
}
