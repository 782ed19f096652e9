import { useCallback, type ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Observed, ObservedVerdict, Scenario } from '../../engine/protocol.ts';
import { openDialog } from '../store/dialogs.ts';
import { askEngine } from '../store/engine.ts';
import { observe } from '../store/observed.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';

/** Stays for as long as the page holds an engine's rows, since a link would hold them too. */
export function ObservedNotice(): ReactNode {
  const observed = usePlayground(({ view }) => view.observed);
  const scenario = usePlayground((state) => state.answer?.scenario);
  return observed && scenario && <Standing scenario={scenario} observed={observed} />;
}

function Standing({ scenario, observed }: { scenario: Scenario; observed: Observed }): ReactNode {
  const { value } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine<ObservedVerdict | undefined>(signal, (api) =>
          api.judgeObserved(scenario, observed),
        ),
      [scenario, observed],
    ),
  );
  const ask = (
    <Button size="small" aria-haspopup="dialog" onClick={() => openDialog('hypotheses')}>
      {value?.agreement === 'differs' ? 'Which rewrite gave it?' : 'Show its rows'}
    </Button>
  );
  return (
    <Notice tone="plain" actions={ask} onDismiss={() => observe(undefined)}>
      {value?.sentence ?? `Your engine’s answer has ${counted(observed.rows.length, 'row')}.`}
      {observed.isStale && ' The query or its data was edited after that answer was given.'}
    </Notice>
  );
}
