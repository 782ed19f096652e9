import { Popover } from 'radix-ui';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { FieldView } from '../../engine/protocol.ts';
import { PhraseText } from '../ui/PhraseText.tsx';
import styles from './Notes.module.css';

/** Long enough to sweep across badges, and to reach the tooltip before it closes. */
const DELAY_MS = 150;

type Target = Readonly<{ field: FieldView; badge: HTMLElement }>;

export interface TooltipControls {
  readonly show: (field: FieldView, badge: HTMLElement) => void;
  readonly hide: () => void;
}

/** One tooltip serves all the fields of a tree, since a large plan has thousands. */
export function useFieldTooltip(): [tooltip: ReactNode, controls: TooltipControls] {
  const [wanted, setWanted] = useState<Target>();
  const [shown, setShown] = useState<Target>();

  useEffect(() => {
    const timer = setTimeout(() => setShown(wanted), DELAY_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  const controls = useMemo<TooltipControls>(
    () => ({
      show: (field, badge) => setWanted({ field, badge }),
      hide: () => setWanted(undefined),
    }),
    [],
  );

  const tooltip = shown?.badge.isConnected && (
    <Popover.Root open onOpenChange={controls.hide}>
      <Popover.Anchor virtualRef={{ current: shown.badge }} />
      <Popover.Portal container={shown.badge.closest('dialog')}>
        <Popover.Content
          className={styles.tooltip}
          role="tooltip"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onPointerEnter={() => setWanted(shown)}
          onPointerLeave={controls.hide}
        >
          <ReasonList field={shown.field} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
  return [tooltip, controls];
}

function ReasonList({ field }: { field: FieldView }): ReactNode {
  return (
    <>
      <ol className={styles.reasons}>
        {field.reasons.map((reason, index) => (
          <li key={index}>
            <PhraseText phrase={reason} />
          </li>
        ))}
      </ol>
      {field.claimBroken && <p className={styles.wrong}>Yet it held a NULL in this run.</p>}
      <p className={styles.muted}>
        Type: <code>{field.type}</code>
      </p>
    </>
  );
}
