import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Size } from './geometry.ts';
import { layOutTree, type TreeLayout } from './layout.ts';
import type { Folded, TreeItem } from './items.ts';

/**
 * Lays the tree out from the real sizes of the cards in `container`, which carry `data-key`. It does
 * so before the browser paints, and again when a card's size changes, as when a font arrives.
 */
export function useTreeLayout(
  container: RefObject<HTMLElement | null>,
  root: TreeItem,
  folded: Folded,
): TreeLayout | undefined {
  const [layout, setLayout] = useState<TreeLayout>();

  useLayoutEffect(() => {
    const cards = [...container.current!.querySelectorAll<HTMLElement>('[data-key]')];
    const sizes = new Map<string | undefined, Size>();

    function measure(): void {
      let changed = false;
      for (const { dataset, offsetWidth: width, offsetHeight: height } of cards) {
        const known = sizes.get(dataset.key);
        changed ||= known?.width !== width || known.height !== height;
        sizes.set(dataset.key, { width, height });
      }
      if (changed) setLayout(layOutTree(root, folded, (item) => sizes.get(item.key)!));
    }

    measure();
    const observer = new ResizeObserver(measure);
    for (const card of cards) observer.observe(card);
    return () => observer.disconnect();
  }, [container, root, folded]);

  return layout;
}
