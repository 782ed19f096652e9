/** localStorage, which may be full, or blocked so that any use of it throws. */
import { isEmbedded } from './embedded.ts';

const PREFIX = 'nullscope.';

function attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
  if (isEmbedded) return undefined;
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export const storage = {
  getItem: (key: string): string | null => attempt((store) => store.getItem(PREFIX + key)) ?? null,

  /** False if the value could not be stored. */
  setItem: (key: string, value: string): boolean =>
    attempt((store) => {
      store.setItem(PREFIX + key, value);
      return true;
    }) ?? false,

  removeItem: (key: string): void => attempt((store) => store.removeItem(PREFIX + key)),

  /** Tells when another tab changes a key, or with null when it clears them all. */
  watch(onChange: (key: string | null) => void): void {
    addEventListener('storage', ({ key }) => {
      if (key === null || key.startsWith(PREFIX)) onChange(key?.slice(PREFIX.length) ?? null);
    });
  },

  keys: (): string[] =>
    (attempt(Object.keys) ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
};
