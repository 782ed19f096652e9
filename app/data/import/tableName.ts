/** A name that needs no quotes in most cases, from "Q3 Orders (final).csv" or from a paste. */
export function suggestTableName(source: string | File): string {
  const stem = typeof source === 'string' ? '' : source.name.replace(/\.\w+$/, '');
  const words = stem
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['imported'];
  return words.join('_').replace(/^\d/, 't_$&');
}
