import type { ReactNode } from 'react';
import type { BrokenClaim } from '../../engine/protocol.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { PhraseText, ReasonsText } from '../ui/PhraseText.tsx';
import styles from './Evidence.module.css';

export function BrokenClaimView({ claim }: { claim: BrokenClaim }): ReactNode {
  return (
    <div>
      <PanelHeader title="A “never NULL” claim was false" />
      <dl className={styles.claim}>
        <dt>The claim</dt>
        <dd>
          <ReasonsText reasons={claim.reasons} />
        </dd>
        <dt>The first NULL</dt>
        <dd className={styles.breach}>
          <PhraseText phrase={claim.breach} />
        </dd>
      </dl>
    </div>
  );
}
