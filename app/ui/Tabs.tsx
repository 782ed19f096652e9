import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { classNames } from './classNames.ts';
import styles from './Tabs.module.css';

interface TabsProps<Value extends string> {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly className?: string;
  readonly children: ReactNode;
}

/** Fills its parent. Holds a `TabList`, usually in a `PanelHeader`, and a `TabPanel` a tab. */
export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  return (
    <Radix.Root
      className={classNames(styles.tabs, props.className)}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
    >
      {props.children}
    </Radix.Root>
  );
}

interface TabListProps {
  readonly label: string;
  readonly tabs: readonly Readonly<{ value: string; label: ReactNode }>[];
}

export function TabList({ label, tabs }: TabListProps): ReactNode {
  return (
    <Radix.List className={styles.list} aria-label={label}>
      {tabs.map((tab) => (
        <Radix.Trigger key={tab.value} className={styles.tab} value={tab.value}>
          {tab.label}
        </Radix.Trigger>
      ))}
    </Radix.List>
  );
}

interface TabPanelProps {
  readonly value: string;
  /** Keeps the content's state, such as an editor's undo history, while another tab shows. */
  readonly keepMounted?: boolean;
  readonly className?: string;
  readonly children: ReactNode;
}

export function TabPanel({ value, keepMounted, className, children }: TabPanelProps): ReactNode {
  return (
    <Radix.Content
      className={classNames(styles.panel, className)}
      value={value}
      forceMount={keepMounted ? true : undefined}
    >
      {children}
    </Radix.Content>
  );
}
