import { useEffect } from 'react';
import { create } from 'zustand';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { engine } from '../../store/engine.ts';
import { messageOf } from '../../ui/messageOf.ts';

interface Catalogue {
  readonly rules?: readonly RuleEntry[];
  readonly error?: string;
}

const useCatalogue = create<Catalogue>(() => ({}));
let isRequested = false;

function request(): void {
  if (isRequested) return;
  isRequested = true;
  engine.rules().then(
    (rules) => useCatalogue.setState({ rules, error: undefined }),
    (error: unknown) => {
      isRequested = false;
      useCatalogue.setState({ error: messageOf(error) });
    },
  );
}

/** Every rule with its guards, fetched from the worker when first wanted. */
export function useRules(): Catalogue {
  useEffect(request, []);
  return useCatalogue();
}
