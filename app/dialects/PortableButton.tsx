import { lazy, Suspense, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useIsHidden } from '../store/curtain.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

const PortabilityDialog = lazy(async () => ({
  default: (await import('./PortabilityDialog.tsx')).PortabilityDialog,
}));

export function PortableButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasQuery = usePlayground(({ scenario }) => !isBlank(scenario.query));
  if (useIsHidden() || !hasQuery) return null;
  return (
    <>
      <Button variant="quiet" size="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Is this portable?
      </Button>
      {isOpen &&
        createPortal(
          <Suspense>
            <PortabilityDialog onClose={() => setOpen(false)} />
          </Suspense>,
          document.body,
        )}
    </>
  );
}
