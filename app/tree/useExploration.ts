/** What the user has selected, folded and opened in the plans on show. Both forms draw from this. */
import { useMemo, useState } from 'react';
import type { FieldView } from '../../engine/protocol.ts';
import { NO_SPOTLIGHT, pathOf, turnsOnPath, type Spotlight } from './fields.ts';
import { revealing, withMoreAfter } from './folding.ts';
import { shownItems, type Folded, type TreeItem } from './items.ts';
import type { Scene } from './scene.ts';

/** A node, or one field at that node. */
export interface TreeSelection {
  /** Which of the plans it is in. */
  readonly side: number;
  readonly item: TreeItem;
  readonly field?: FieldView;
  /** It follows the caret, so the rest of the page should stay as it is. */
  readonly isPassive?: boolean;
}

/** A request to bring an item into view. */
export type Sought = Readonly<{ key: string }>;

export interface Explored {
  readonly scene: Scene;
  readonly folded: Folded;
  /** The keys of the items that show all their fields. */
  readonly opened: ReadonlySet<string>;
  /** The keys of the items that the user has asked for, which an outline may not pass over. */
  readonly asked: ReadonlySet<string>;
  readonly selection?: TreeSelection;
  readonly sought?: Sought;
}

export interface TreeActions {
  readonly select: (item: TreeItem, field?: FieldView) => void;
  /** Selects an item that may be hidden or out of view, and shows it. */
  readonly seek: (item: TreeItem, isPassive?: boolean) => void;
  /** Selects a column of the result, and shows where it becomes nullable. */
  readonly trace: (field: FieldView) => void;
  readonly deselect: () => void;
  readonly toggle: (item: TreeItem) => void;
  readonly toggleFields: (item: TreeItem) => void;
  /** Brings out some of the siblings that are tucked behind the item. */
  readonly showMore: (item: TreeItem) => void;
  readonly showSkipped: (items: readonly TreeItem[]) => void;
  readonly setFolds: (folded: Folded) => void;
}

type Update = (change: (state: Explored) => Partial<Explored>) => void;

function toggled(keys: ReadonlySet<string>, key: string): ReadonlySet<string> {
  const next = new Set(keys);
  if (!next.delete(key)) next.add(key);
  return next;
}

function showing({ folded, asked }: Explored, items: readonly TreeItem[]): Partial<Explored> {
  return {
    folded: items.reduce(revealing, folded),
    asked: items.every(({ key }) => asked.has(key))
      ? asked
      : new Set([...asked, ...items.map(({ key }) => key)]),
  };
}

/** The items at which the field, or one on its path, becomes nullable. The highest is first. */
function originsOf(root: TreeItem, field: FieldView): TreeItem[] {
  const path = pathOf(root.node, field.id);
  return shownItems(root).filter(({ node }) =>
    turnsOnPath(node, path).some(({ to }) => to === 'nullable'),
  );
}

function actionsOn(root: TreeItem, side: number, update: Update): TreeActions {
  return {
    select: (item, field) =>
      update((state) => ({
        ...showing(state, [item, ...(field ? originsOf(root, field) : [])]),
        selection: { side, item, field },
      })),
    seek: (item, isPassive) =>
      update((state) => ({
        ...showing(state, [item]),
        selection: { side, item, isPassive },
        sought: { key: item.key },
      })),
    trace(field) {
      const origins = originsOf(root, field);
      update((state) => ({
        ...showing(state, origins),
        selection: { side, item: root, field, isPassive: true },
        sought: { key: (origins.at(0) ?? root).key },
      }));
    },
    deselect: () => update(() => ({ selection: undefined })),
    toggle: (item) =>
      update(({ folded }) => ({ folded: toggled(folded, item.key), selection: { side, item } })),
    toggleFields: (item) => update(({ opened }) => ({ opened: toggled(opened, item.key) })),
    showMore: (item) => update(({ folded }) => ({ folded: withMoreAfter(item, folded) })),
    showSkipped: (items) => update((state) => showing(state, items)),
    setFolds: (folded) => update(() => ({ folded })),
  };
}

export interface Exploration extends Explored {
  /** One for each plan. */
  readonly actions: readonly TreeActions[];
  readonly spotlights: readonly Spotlight[];
}

export function useExploration(scene: Scene): Exploration {
  const fresh = useMemo<Explored>(
    () => ({ scene, folded: scene.folded, opened: new Set(), asked: new Set() }),
    [scene],
  );
  const [latest, setLatest] = useState(fresh);
  // What was done in one scene means nothing in the next.
  const state = latest.scene === scene ? latest : fresh;

  const actions = useMemo(() => {
    const update: Update = (change) =>
      setLatest((last) => {
        const current = last.scene === fresh.scene ? last : fresh;
        return { ...current, ...change(current) };
      });
    return fresh.scene.roots.map((root, side) => actionsOn(root, side, update));
  }, [fresh]);

  const field = state.selection?.field;
  const fieldSide = field && state.selection?.side;
  const spotlights = useMemo(
    () =>
      scene.roots.map(({ node }, side): Spotlight => {
        if (field && (side === fieldSide || !scene.unrelated)) return pathOf(node, field.id);
        if (scene.focusField === undefined) return NO_SPOTLIGHT;
        return { ids: new Set([scene.focusField]), isPath: false };
      }),
    [scene, field, fieldSide],
  );
  return { ...state, actions, spotlights };
}
