/** The one place where a numeric's digits are made, so that the page can fetch decimal.js late. */
import { Decimal } from 'decimal.js';

/** Sums and products never round at this precision. Its `div` would not end: use `divideTo`. */
const Exact = Decimal.clone({ precision: 1e9, rounding: Decimal.ROUND_HALF_UP });

export function exactDecimal(value: Decimal.Value): Decimal {
  return new Exact(value);
}
