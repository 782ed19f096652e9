import { lazy, type ComponentType } from 'react';
import type { TabId } from '../../engine/protocol.ts';
import { Workspace } from './Workspace.tsx';

interface Tab {
  readonly label: string;
  /** The end of the label, which the narrowest screens leave out. */
  readonly more?: string;
  /** Fills the page under the header. All but the first are fetched when they are opened. */
  readonly Content: ComponentType;
}

/** In the order of the header. */
export const TABS: Readonly<Record<TabId, Tab>> = {
  optimize: { label: 'Optimize', Content: Workspace },
  compare: {
    label: 'Compare',
    more: ' queries',
    Content: lazy(() => import('../compare/Compare.tsx')),
  },
  rules: { label: 'Rules', Content: lazy(() => import('../rules/Rules.tsx')) },
  plan: {
    label: 'Paste',
    more: ' a plan',
    Content: lazy(() => import('../pastePlan/PastePlan.tsx')),
  },
  bugs: { label: 'Bugs', Content: lazy(() => import('../gallery/Gallery.tsx')) },
  lessons: { label: 'Lessons', Content: lazy(() => import('../lessons/Lessons.tsx')) },
};
