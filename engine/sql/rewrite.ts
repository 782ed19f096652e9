/** Changed copies of expressions that hold no subquery, such as a CHECK or a DEFAULT. */
import type { Expression } from './syntax.ts';
import { syntaxParts } from './walk.ts';

type Replace = (part: Expression) => Expression;

function mapped(value: unknown, replace: Replace): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapped(item, replace));
  const entries = Object.entries(value).map(([key, field]) => [key, mapped(field, replace)]);
  const copy: unknown = Object.fromEntries(entries);
  return 'kind' in value && 'span' in value ? replace(copy as Expression) : copy;
}

/** Replaces each part, innermost first. */
export function mapExpression(expression: Expression, replace: Replace): Expression {
  return mapped(expression, replace) as Expression;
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
