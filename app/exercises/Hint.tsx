import type { ReactNode } from 'react';
import { Prose } from '../lessons/Prose.tsx';

export function Hint({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <details>
      <summary>Hint</summary>
      <Prose text={text} />
    </details>
  );
}
