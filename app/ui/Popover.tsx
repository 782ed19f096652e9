import { Popover as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import styles from './Popover.module.css';

interface PopoverProps {
  /** The button that opens it. */
  readonly trigger: ReactElement;
  readonly label: string;
  readonly align?: 'start' | 'center' | 'end';
  /** Give both to control it from outside. */
  readonly open?: boolean;
  readonly onOpenChange?: (open: boolean) => void;
  readonly children: ReactNode;
}

export function Popover(props: PopoverProps): ReactNode {
  const [trigger, setTrigger] = useState<HTMLElement | null>(null);
  return (
    <Radix.Root open={props.open} onOpenChange={props.onOpenChange}>
      <Radix.Trigger ref={setTrigger} asChild>
        {props.trigger}
      </Radix.Trigger>
      {/* A modal dialog covers whatever is outside it. */}
      <Radix.Portal container={trigger?.closest('dialog')}>
        <Radix.Content
          className={styles.content}
          aria-label={props.label}
          align={props.align ?? 'end'}
          sideOffset={6}
          collisionPadding={8}
        >
          {props.children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
