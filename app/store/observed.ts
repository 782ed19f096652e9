/** The rows that the user's own engine gave, and the hypotheses that explain them. */
import type { Cause, Observed } from '../../engine/protocol.ts';
import { closeDialog, openDialog } from './dialogs.ts';
import { editOptions } from './edits.ts';
import { recordEdit } from './navigation.ts';
import { usePlayground } from './playground.ts';
import { selectInspectorTab } from './why.ts';

export function observe(observed: Observed | undefined): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, observed } }));
  recordEdit();
}

export function askWhichRewrite(observed: Observed): void {
  observe(observed);
  openDialog('hypotheses');
}

/** The optimizer is left with these faults and no others, and the guilty step is selected. */
export function switchOnHypothesis(causes: readonly Cause[]): void {
  const idsOf = (kind: Cause['kind']): string[] | undefined => {
    const ids = causes.filter((cause) => cause.kind === kind).map(({ id }) => id);
    return ids.length > 0 ? ids : undefined;
  };
  closeDialog();
  selectInspectorTab('results');
  editOptions(
    {
      bugs: idsOf('bug'),
      disabledGuards: idsOf('guard'),
      disabledRules: undefined,
      optimize: undefined,
    },
    { step: undefined, fixed: undefined },
  );
}
