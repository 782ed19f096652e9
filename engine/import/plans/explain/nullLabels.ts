import type { NullHandling } from '../../../explain/view.ts';

export const THREE_VALUED =
  'With no match, the answer is UNKNOWN rather than FALSE if a NULL took part, as IN and NOT IN need.';

function labelled(label: string): (remark: string) => NullHandling {
  return (remark) => ({ label, remark });
}

export const aware = labelled('null-aware');
export const plain = labelled('not null-aware');
export const notShown = labelled('not shown to be null-aware');
export const testsNull = labelled('tests for NULL');
