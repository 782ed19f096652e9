import { create } from 'zustand';
import { storage } from './storage.ts';

export type Theme = 'light' | 'dark';

const KEY = 'theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function systemTheme(): Theme {
  return systemIsDark.matches ? 'dark' : 'light';
}

export const useTheme = create<Theme>(systemTheme);

export function startTheme(): void {
  applyChoice();
  systemIsDark.addEventListener('change', applyChoice);
}

/** Choosing the system's own theme goes back to following the system. */
export function chooseTheme(theme: Theme): void {
  if (theme === systemTheme()) storage.removeItem(KEY);
  else storage.setItem(KEY, theme);
  apply(theme);
}

function applyChoice(): void {
  const chosen = storage.getItem(KEY);
  apply(chosen === 'light' || chosen === 'dark' ? chosen : systemTheme());
}

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}
