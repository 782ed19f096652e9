/** What a proof amounts to, in the words that the page, the command and the exports share. */
import { counted } from '../base/wording.ts';
import type { SupposedCall } from '../prove/proof.ts';
import { TEXT } from '../types/index.ts';
import { toSqlLiteral } from '../types/literals.ts';
import type { Cell } from '../types/type.ts';

type Reach = Readonly<
  | { verdict: 'proved' }
  | { verdict: 'bounded'; rows: number; stoppedBy?: string }
  | { verdict: 'unknown'; reason: string }
>;

export interface Conclusion {
  readonly headline: string;
  /** May be empty. */
  readonly detail: string;
}

export function conclusionOf(reach: Reach): Conclusion {
  switch (reach.verdict) {
    case 'proved':
      return { headline: 'Proved equal on all data.', detail: '' };
    case 'bounded':
      return {
        headline: `Equal up to ${counted(reach.rows, 'row')} a table.`,
        detail: `Larger tables may still part them. ${reach.stoppedBy ?? ''}`.trim(),
      };
    case 'unknown':
      return { headline: 'Neither proved nor refuted.', detail: reach.reason };
  }
}

/** `index` is the assumption's place among those of its claim. */
export function givenThat({ text }: { readonly text: string }, index: number): string {
  return `${index === 0 ? 'Equal,' : 'And'} given that ${text}.`;
}

function cellText(cell: Cell): string {
  return toSqlLiteral(cell, TEXT);
}

export function supposing(calls: readonly SupposedCall[]): string {
  const equations = calls.map(
    ({ name, args, result }) => `${name}(${args.map(cellText).join(', ')}) = ${cellText(result)}`,
  );
  const condition = equations.length > 0 ? ` if ${equations.join(' and ')}` : '';
  return `They could differ on this data${condition}. That could not be run here.`;
}
