import { useState, type ReactNode } from 'react';
import { DraftsDialog } from '../drafts/DraftsDialog.tsx';
import { CopyLink } from '../links/CopyLink.tsx';
import { OpenLinkDialog } from '../links/OpenLinkDialog.tsx';
import { newQuery } from '../store/navigation.ts';
import { chooseTheme, useTheme } from '../store/theme.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { TabNav } from './TabNav.tsx';
import styles from './TopBar.module.css';

export function TopBar(): ReactNode {
  const [dialog, setDialog] = useState<'drafts' | 'link'>();
  const close = (): void => setDialog(undefined);
  return (
    <header className={styles.bar}>
      <h1 className={styles.name}>
        <span>null</span>scope
      </h1>
      <TabNav />
      <ThemeButton />
      <div className={styles.actions}>
        <Button onClick={() => setDialog('drafts')}>Drafts</Button>
        <Button onClick={newQuery}>New query</Button>
        <Button onClick={() => setDialog('link')}>Open link</Button>
        <CopyLink />
      </div>
      {dialog === 'drafts' && <DraftsDialog onClose={close} />}
      {dialog === 'link' && <OpenLinkDialog onClose={close} />}
    </header>
  );
}

function ThemeButton(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <Button
      className={styles.theme}
      variant="quiet"
      aria-label={label}
      title={label}
      onClick={() => chooseTheme(other)}
    >
      <Icon name={other === 'dark' ? 'moon' : 'sun'} size={16} />
    </Button>
  );
}
