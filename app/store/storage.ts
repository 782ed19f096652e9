/** localStorage, which may be full, or blocked so that any use of it throws. */

const PREFIX = 'nullscope.';

function attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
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

  keys: (): string[] =>
    (attempt(Object.keys) ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
};
