import { useCallback, useState, type ReactNode } from 'react';
import type { PrintedVerdict, Scenario } from '../../engine/protocol.ts';
import { useIsHidden } from '../store/curtain.ts';
import { askEngine } from '../store/engine.ts';
import { askWhichRewrite } from '../store/observed.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import styles from './SplitNotice.module.css';

/** Says whether the result that a paste prints is ours, until its query or its data is edited. */
export function PrintedNotice(): ReactNode {
  const split = usePlayground((state) => state.split);
  const scenario = usePlayground((state) => state.answer?.scenario);
  const isHidden = useIsHidden();
  // Once its rows are taken as the engine's, another notice speaks of them.
  const isTaken = usePlayground(({ view }) => view.observed !== undefined);
  if (!split || !scenario || split.isEdited || isHidden || isTaken) return null;
  const { setup, query } = split.scripts[split.chosen];
  const prints = split.prints?.at(split.chosen);
  if (!prints || scenario.setup !== setup || scenario.query !== query) return null;
  return <Verdicts scenario={scenario} prints={prints} />;
}

function Verdicts({
  scenario,
  prints,
}: {
  scenario: Scenario;
  prints: readonly string[];
}): ReactNode {
  const { value, status } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine<PrintedVerdict[]>(signal, (api) => api.judgePrinted(scenario, prints)),
      [scenario, prints],
    ),
  );
  const [isOpen, setOpen] = useState(false);
  const [dismissed, setDismissed] = useState<PrintedVerdict[]>();
  if (status !== 'done' || !value?.length || value === dismissed) return null;
  const wrong = value.filter(({ agreement }) => agreement === 'differs');
  const actions = (
    <>
      {wrong.map((verdict) => (
        <Button
          key={verdict.sentence}
          size="small"
          aria-haspopup="dialog"
          onClick={() => askWhichRewrite(verdict.observed)}
        >
          Which rewrite gave {value.length > 1 ? `result ${value.indexOf(verdict) + 1}` : 'it'}?
        </Button>
      ))}
      <Button size="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Show the print
      </Button>
    </>
  );
  return (
    <>
      <Notice
        tone={wrong.length > 0 ? 'warning' : 'plain'}
        actions={actions}
        onDismiss={() => setDismissed(value)}
      >
        {value.map(({ sentence }) => sentence).join(' ')}
      </Notice>
      {isOpen && (
        <Dialog title="What the paste prints" onClose={() => setOpen(false)}>
          {value.map(({ sentence, text }) => (
            <div key={sentence}>
              <p>{sentence}</p>
              <pre className={styles.print} tabIndex={0}>
                {text}
              </pre>
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}
