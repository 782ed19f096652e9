/** The roles and keys of a WAI-ARIA tree, the same for cards and for an outline. */
import type { ComponentProps, KeyboardEvent, MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { isOnPath, type Spotlight } from './fields.ts';
import { tuckedAfter } from './folding.ts';
import { actionForKey, shownItems, type TreeItem } from './items.ts';
import type { Exploration, TreeActions } from './useExploration.ts';
import type { TooltipControls } from './useFieldTooltip.tsx';
import { describeNode } from './wording.ts';

export interface TreeProps {
  readonly label: string;
  readonly side: number;
  readonly exploration: Exploration;
  readonly tooltip: TooltipControls;
}

/** All plain values or stable objects, so that an item renders again only when it changes. */
export interface ItemProps {
  readonly item: TreeItem;
  readonly folded: boolean;
  /** It shows all its fields. */
  readonly opened: boolean;
  /** How many siblings are hidden behind it. */
  readonly tucked: number;
  /** `partner` is the selected node as the other plan has it. */
  readonly selected: 'itself' | 'partner' | undefined;
  /** Tab stops at this item and its fields, and at no other item. */
  readonly tabStop: boolean;
  readonly spotlight: Spotlight;
  readonly actions: TreeActions;
  readonly tooltip: TooltipControls;
}

type Attributes = ComponentProps<'div'> & Readonly<Record<`data-${string}`, unknown>>;

interface TreeWidget {
  readonly attributes: Attributes;
  readonly propsOf: (item: TreeItem) => ItemProps;
}

/** `drawn` are the items on the screen. The keys also reach those that an outline passes over. */
export function treeWidget(props: TreeProps, drawn: readonly TreeItem[]): TreeWidget {
  const { label, side, exploration, tooltip } = props;
  const { scene, folded, opened, selection } = exploration;
  const [root, actions] = [scene.roots[side], exploration.actions[side]];
  const selectedKey = selection?.item.key;
  const start = drawn.find(({ node }) => scene.showsStep && node.change) ?? root;
  const active = drawn.find(({ key }) => key === selectedKey) ?? start;

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, target, currentTarget } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLButtonElement && (key === 'Enter' || key === ' ')) return;
    const focusedKey = (target as HTMLElement).closest<HTMLElement>('[data-key]')?.dataset.key;
    const focused = drawn.find((item) => item.key === focusedKey) ?? active;
    const action = actionForKey(key, focused, shownItems(root, folded), folded);
    if (action) {
      // The item must be on the screen before it can take the focus.
      flushSync(() => (action.kind === 'toggle' ? actions.toggle : actions.select)(action.item));
      currentTarget.querySelector<HTMLElement>(`[data-key="${action.item.key}"]`)?.focus();
    } else if (key === 'Escape' && selection) actions.deselect();
    else return;
    event.preventDefault();
  }

  function onClick({ target, currentTarget }: MouseEvent): void {
    if (target === currentTarget) actions.deselect();
  }

  const selectedAs = selection?.side === side ? 'itself' : 'partner';
  return {
    attributes: { role: 'tree', 'aria-label': label, onKeyDown, onClick },
    propsOf: (item) => ({
      item,
      folded: folded.has(item.key) && item.children.length > 0,
      opened: opened.has(item.key),
      tucked: tuckedAfter(item, folded).length,
      selected: item.key === selectedKey ? selectedAs : undefined,
      tabStop: item === active,
      spotlight: exploration.spotlights[side],
      actions,
      tooltip,
    }),
  };
}

export function itemAttributes(props: ItemProps): Attributes {
  const { item, folded, selected, tabStop, spotlight, actions } = props;
  const siblings = item.parent?.children ?? [item];
  return {
    role: 'treeitem',
    'aria-label': describeNode(item.node),
    'aria-level': item.level,
    'aria-posinset': siblings.indexOf(item) + 1,
    'aria-setsize': siblings.length,
    'aria-expanded': item.children.length > 0 ? !folded : undefined,
    'aria-selected': selected === 'itself',
    'data-key': item.key,
    'data-change': item.node.change,
    'data-selected': spotlight.isPath ? undefined : selected,
    'data-on-path': isOnPath(item.node, spotlight) || undefined,
    tabIndex: tabStop ? 0 : -1,
    onClick: () => actions.select(item),
  };
}
