/** Values by the parameters' names. A name may keep its sign, so `$1` and `1` are the same. */
export function parameterValues<Value>(
  given: Readonly<Record<string, Value>> = {},
): Map<string, Value> {
  return new Map(Object.entries(given).map(([key, value]) => [key.replace(/^[$:@?]/, ''), value]));
}
