/** Exact fractions, in lowest terms and with a positive denominator. */
export interface Ratio {
  readonly over: bigint;
  readonly under: bigint;
}

export function ratio(over: bigint, under = 1n): Ratio {
  let [divisor, rest] = [under, over];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  if (divisor < 0n !== under < 0n) divisor = -divisor;
  return { over: over / divisor, under: under / divisor };
}

export function plus(a: Ratio, b: Ratio): Ratio {
  return ratio(a.over * b.under + b.over * a.under, a.under * b.under);
}

export function times(a: Ratio, b: Ratio): Ratio {
  return ratio(a.over * b.over, a.under * b.under);
}

export function compareRatios(a: Ratio, b: Ratio): number {
  const difference = a.over * b.under - b.over * a.under;
  return Number(difference > 0n) - Number(difference < 0n);
}

export function floorOf({ over, under }: Ratio): bigint {
  return over / under - (over % under < 0n ? 1n : 0n);
}

/** Of digits with a sign and a point at most. */
export function ratioOfDecimal(text: string): Ratio {
  const [whole, fraction = ''] = text.split('.');
  return ratio(BigInt(whole + fraction), 10n ** BigInt(fraction.length));
}

export function ratioOfFloat(value: number): Ratio {
  let [over, under] = [value, 1n];
  while (!Number.isInteger(over)) [over, under] = [over * 2, under * 2n];
  return ratio(BigInt(over), under);
}

/** Cut off after `places`, in a form that both Number and numeric read. */
export function decimalOf({ over, under }: Ratio, places: number): string {
  return `${(over * 10n ** BigInt(places)) / under}e-${places}`;
}
