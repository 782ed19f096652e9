import type { ComponentProps, ReactNode } from 'react';
import { openDialog } from '../store/dialogs.ts';
import { isEmbedded } from '../store/embedded.ts';
import { isInLesson, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

/** A lesson and an embedded page keep to their own tables. */
export function SchemasButton(
  look: Pick<ComponentProps<typeof Button>, 'variant' | 'size'>,
): ReactNode {
  const isLesson = usePlayground(({ view }) => isInLesson(view));
  if (isEmbedded || isLesson) return null;
  return (
    <Button {...look} onClick={() => openDialog('schemas')}>
      Ready schemas
    </Button>
  );
}
