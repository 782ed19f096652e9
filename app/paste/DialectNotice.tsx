import type { ReactNode } from 'react';
import { DIALECT_NAMES, type PastedEngine } from '../../engine/protocol.ts';
import { dismissPastedDialect, undoPastedDialect } from '../store/pastedDialect.ts';
import { useDialect, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';

function sentenceFor({ dialect, relative, sign }: PastedEngine): string {
  if (!dialect) {
    return `“${sign}” shows an engine that has no dialect here, so none is chosen now.`;
  }
  const name = DIALECT_NAMES[dialect];
  return relative
    ? `“${sign}” shows ${relative}, so the dialect is now ${name}. ${relative} follows ${name}, but its answers may differ.`
    : `“${sign}” shows ${name}, so that is now the dialect.`;
}

/** Tells that a paste has set the dialect, for as long as that holds. */
export function DialectNotice(): ReactNode {
  const pasted = usePlayground((state) => state.pastedDialect);
  const dialect = useDialect();
  if (!pasted || pasted.engine.dialect !== dialect) return null;
  const undo = pasted.before !== dialect && (
    <Button size="small" onClick={undoPastedDialect}>
      {pasted.before ? `Back to ${DIALECT_NAMES[pasted.before]}` : 'Back to no dialect'}
    </Button>
  );
  return (
    <Notice tone="plain" actions={undo} onDismiss={dismissPastedDialect}>
      {sentenceFor(pasted.engine)}
    </Notice>
  );
}
