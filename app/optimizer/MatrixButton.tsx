import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';

const MatrixDialog = lazy(() => import('./matrix/MatrixDialog.tsx'));

export function MatrixButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Show matrix
      </Button>
      <Suspense>{isOpen && <MatrixDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
