/** What the engines' opinions come to, in a few words. */
import type { Agreement, Opinion } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';

export type Stance = 'agrees' | 'differs' | 'silent';

const STANCES: Readonly<Record<Agreement, Stance>> = {
  both: 'agrees',
  written: 'agrees',
  optimized: 'differs',
  neither: 'differs',
  open: 'silent',
  unknown: 'silent',
};

const LIST = new Intl.ListFormat('en-GB');

export function stanceOf(opinions: readonly Opinion[]): Stance {
  const stances = opinions.map((each) => ('refused' in each ? 'silent' : STANCES[each.agreement]));
  if (stances.includes('differs')) return 'differs';
  return stances.includes('silent') ? 'silent' : 'agrees';
}

export function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** As in "3 rows", or "0 rows and 1 row" for two queries. */
export function outcomeOf(opinions: readonly Opinion[]): string {
  const outcomes = opinions.map((opinion) => {
    if ('refused' in opinion) return 'refused';
    const { rows, status } = opinion.theirs;
    return `${status === 'ok' ? '' : 'at least '}${counted(rows.length, 'row')}`;
  });
  return LIST.format(outcomes.every((each) => each === 'refused') ? ['refused'] : outcomes);
}

/** What an engine does, to follow one name and to follow several. */
function deedOf(opinions: readonly Opinion[]): readonly [one: string, several: string] {
  const agreements = opinions.map((each) => ('refused' in each ? 'refused' : each.agreement));
  const verb = (stem: string, rest: string): [string, string] => [
    `${stem}s ${rest}`,
    `${stem} ${rest}`,
  ];
  if (agreements.includes('neither')) return verb('differ', 'from nullscope');
  if (agreements.includes('optimized')) return verb('agree', 'with the optimized plan');
  if (agreements.includes('refused')) return verb('give', 'no answer');
  if (agreements.includes('unknown')) return ['cannot be compared', 'cannot be compared'];
  if (agreements.includes('open')) return verb('give', 'another answer, which SQL may allow');
  if (agreements.includes('written')) return verb('agree', 'with the query as written');
  return verb('agree', opinions.length > 1 ? 'with nullscope on both queries' : 'with nullscope');
}

/** One sentence for each group of engines that say the same. */
export function summaryOf(
  answers: readonly Readonly<{ name: string; opinions: readonly Opinion[] }>[],
): string {
  const deeds = answers.map(({ name, opinions }) => ({ name, deed: deedOf(opinions) }));
  const groups = new Map(deeds.map(({ deed }) => deed));
  return [...groups]
    .map(([one, several]) => {
      const names = deeds.filter(({ deed }) => deed[0] === one).map(({ name }) => name);
      return `${LIST.format(names)} ${names.length > 1 ? several : one}.`;
    })
    .join(' ');
}
