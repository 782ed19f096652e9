import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { storage } from '../store/storage.ts';
import styles from './Workspace.module.css';

interface Part {
  readonly name: string;
  /** A percentage of the whole, until the user drags. */
  readonly size: number;
  readonly leastPixels: number;
  readonly content: ReactNode;
}

interface ResizableProps {
  readonly id: string;
  readonly orientation: 'horizontal' | 'vertical';
  readonly parts: readonly Part[];
}

/** Panels with handles between them. Their sizes are remembered. */
export function Resizable({ id, orientation, parts }: ResizableProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group
      id={id}
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      {parts.map(({ name, size, leastPixels, content }, index) => (
        <Fragment key={name}>
          {index > 0 && (
            <Separator className={styles.separator} aria-label={`Resize the ${name}`} />
          )}
          <Panel
            id={`${id}-${name.replaceAll(' ', '-')}`}
            defaultSize={`${size}%`}
            minSize={leastPixels}
          >
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
