import { create } from 'zustand';
import { storage } from './storage.ts';

const KEY = 'projector';

/** Whether text is larger and lines are stronger, for the back of a room. */
export const useProjector = create<boolean>(() => false);

export function startProjector(): void {
  apply(storage.getItem(KEY) !== null);
}

export function switchProjector(on: boolean): void {
  if (on) storage.setItem(KEY, 'on');
  else storage.removeItem(KEY);
  apply(on);
}

function apply(on: boolean): void {
  document.documentElement.toggleAttribute('data-projector', on);
  useProjector.setState(on, true);
}
