import { useId, type ReactNode } from 'react';
import { openDialog } from '../store/dialogs.ts';
import { switchProjector, useProjector } from '../store/projector.ts';
import { chooseTheme, useTheme } from '../store/theme.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './TopBar.module.css';

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

/** `overflow` is listed only where the header has no room for it. */
export function MoreMenu({ overflow }: { overflow: readonly Action[] }): ReactNode {
  const id = useId();
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const isProjector = useProjector();

  function item({ label, run }: Action): ReactNode {
    function choose(): void {
      // First, so that the focus is back on the menu's button for a dialog to return it to.
      document.getElementById(id)?.hidePopover();
      run();
    }
    return (
      <Button key={label} variant="quiet" onClick={choose}>
        {label}
      </Button>
    );
  }

  return (
    <>
      <Button className={styles.more} variant="quiet" aria-label="More" popoverTarget={id}>
        <Icon name="menu" size={16} />
      </Button>
      <div id={id} className={styles.menu} popover="auto">
        <div className={styles.overflow}>{overflow.map(item)}</div>
        <div>
          {item({ label: 'Ready schemas', run: () => openDialog('schemas') })}
          {item({ label: 'Open link', run: () => openDialog('link') })}
          {item({ label: 'Embed in a page', run: () => openDialog('embed') })}
        </div>
        <div>
          {item({ label: `Switch to the ${otherTheme} theme`, run: () => chooseTheme(otherTheme) })}
          {item({
            label: isProjector ? 'Usual text size' : 'Large text, for a projector',
            run: () => switchProjector(!isProjector),
          })}
          {item({ label: 'Keyboard shortcuts', run: () => openDialog('shortcuts') })}
        </div>
      </div>
    </>
  );
}
