/** State that outlives its component, which is made anew when the panels are laid out afresh. */
import { useCallback } from 'react';
import { create } from 'zustand';
import { usePlayground } from './playground.ts';

const useKept = create<Readonly<Record<string, unknown>>>(() => ({}));

usePlayground.subscribe(({ visit }, previous) => {
  if (visit !== previous.visit) useKept.setState({}, true);
});

/** Like `useState`, but it lasts until another link or draft is opened. `name` must be unique. */
export function useKeptState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const value = useKept((kept) => kept[name] as Value | undefined);
  return [value ?? initial, useCallback((next) => useKept.setState({ [name]: next }), [name])];
}
