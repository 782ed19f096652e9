import type { ReactNode } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { PortabilityView } from './PortabilityView.tsx';

export function PortabilityDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Is this portable?" wide onClose={onClose}>
      <PortabilityView onPoint={onClose} />
    </Dialog>
  );
}
