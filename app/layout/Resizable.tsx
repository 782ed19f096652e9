import { Fragment, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout, useGroupRef } from 'react-resizable-panels';
import { storage } from '../store/storage.ts';
import styles from './Workspace.module.css';

interface Part {
  readonly name: string;
  /** A percentage of the whole. The panel follows it until the user drags. */
  readonly size: number;
  readonly leastPixels: number;
  readonly content: ReactNode;
}

interface ResizableProps {
  readonly id: string;
  /** Names content that needs other sizes than usual. What the user drags is kept apart for each. */
  readonly variant?: string;
  readonly orientation: 'horizontal' | 'vertical';
  readonly parts: readonly Part[];
}

/** Panels with handles between them. Their sizes are remembered. */
export function Resizable({ id, variant, orientation, parts }: ResizableProps): ReactNode {
  const { defaultLayout: dragged, onLayoutChanged } = useDefaultLayout({
    id: variant ? `${id}-${variant}` : id,
    storage,
    onlySaveAfterUserInteractions: true,
  });
  const idOf = (name: string): string => `${id}-${name.replaceAll(' ', '-')}`;
  const wanted = Object.fromEntries(parts.map(({ name, size }) => [idOf(name), size]));
  // A double click on a handle goes back to these.
  const [first] = useState(wanted);

  const group = useGroupRef();
  const follow = useEffectEvent(() => group.current?.setLayout(dragged ?? wanted));
  const sizes = parts.map(({ size }) => size).join();
  useEffect(() => {
    follow();
  }, [sizes, variant]);

  return (
    <Group
      id={id}
      groupRef={group}
      orientation={orientation}
      defaultLayout={dragged}
      onLayoutChanged={onLayoutChanged}
    >
      {parts.map(({ name, leastPixels, content }, index) => (
        <Fragment key={name}>
          {index > 0 && (
            <Separator className={styles.separator} aria-label={`Resize the ${name}`} />
          )}
          <Panel id={idOf(name)} defaultSize={`${first[idOf(name)]}%`} minSize={leastPixels}>
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
