import type { ReactNode } from 'react';
import { PhraseText } from '../ui/PhraseText.tsx';

/** Text in which backticks mark code. Nothing else in it is markup. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = text.split(/`([^`]+)`/);
  return <PhraseText phrase={parts.map((part, index) => (index % 2 ? { code: part } : part))} />;
}
