import type { Span } from './error.ts';

export function sameSpan(a: Span | undefined, b: Span | undefined): boolean {
  return a?.start === b?.start && a?.end === b?.end;
}

export function contains(outer: Span, inner: Span | undefined): boolean {
  return inner !== undefined && outer.start <= inner.start && inner.end <= outer.end;
}

export function overlap(a: Span | undefined, b: Span | undefined): boolean {
  return a !== undefined && b !== undefined && a.start < b.end && b.start < a.end;
}

export function moved({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

/** From the first item to the last. */
export function spanOver(items: readonly { span: Span }[]): Span | undefined {
  const last = items.at(-1);
  return last && { start: items[0].span.start, end: last.span.end };
}
