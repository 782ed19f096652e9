export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

export function rounded(number: number): number {
  return Number(number.toFixed(1));
}

/** The median of what `once` gives. */
export async function medianOf(runs: number, once: () => Promise<number>): Promise<number> {
  const results: number[] = [];
  for (let run = 0; run < runs; run++) results.push(await once());
  return median(results);
}

/** In milliseconds. */
export function medianTime(runs: number, work: () => unknown): Promise<number> {
  return medianOf(runs, async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  });
}

export function report(work: string, figure: number, most: number, unit = 'x'): void {
  const verdict = figure <= most ? 'holds ' : 'MISSED';
  console.log(`${verdict} ${work}: ${figure.toFixed(2)}${unit}, at most ${most}${unit}`);
}
