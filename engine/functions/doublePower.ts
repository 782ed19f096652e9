/** A number as the sum of two doubles, which gives it twice the digits. */
type Wide = readonly [high: number, low: number];

const SPLITTER = 2 ** 27 + 1;
/** Beyond this, or below its inverse, one of the two parts would leave the range of a double. */
const LARGEST = 1e280;

function split(value: number): Wide {
  const scaled = SPLITTER * value;
  const high = scaled - (scaled - value);
  return [high, value - high];
}

/** Dekker's product, which keeps what rounding would lose. */
function times([a, aLow]: Wide, [b, bLow]: Wide): Wide {
  const [[a1, a2], [b1, b2]] = [split(a), split(b)];
  const product = a * b;
  const lost = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2 + (a * bLow + aLow * b);
  const high = product + lost;
  return [high, lost - (high - product)];
}

function wholePower(base: number, exponent: number): number {
  let result: Wide = [1, 0];
  for (const bit of Math.abs(exponent).toString(2)) {
    result = times(result, result);
    if (bit === '1') result = times(result, [base, 0]);
  }
  if (exponent >= 0) return result[0];
  const inverse = 1 / result[0];
  const [nearOne, rest] = times(result, [inverse, 0]);
  return inverse + inverse * (1 - nearOne - rest);
}

/** As C's `pow`. JavaScript's rounds worse: it can make 10 to the -4 into 0.00009999999999999999. */
export function cPower(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  const rough = base ** exponent;
  const isModerate = Math.abs(rough) < LARGEST && Math.abs(rough) > 1 / LARGEST;
  return isModerate && Number.isSafeInteger(exponent) ? wholePower(base, exponent) : rough;
}
