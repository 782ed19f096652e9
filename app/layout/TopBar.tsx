import { lazy, Suspense, useState, type ReactNode } from 'react';
import { DraftsDialog } from '../drafts/DraftsDialog.tsx';
import { CopyLink } from '../links/CopyLink.tsx';
import { OpenLinkDialog } from '../links/OpenLinkDialog.tsx';
import { newQuery } from '../store/navigation.ts';
import { useTab } from '../store/playground.ts';
import { chooseTheme, useTheme } from '../store/theme.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { TabNav } from './TabNav.tsx';
import styles from './TopBar.module.css';

const ExportDialog = lazy(() => import('../exports/ExportDialog.tsx'));

export function TopBar(): ReactNode {
  const [dialog, setDialog] = useState<'drafts' | 'link' | 'export'>();
  const tab = useTab();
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
        {tab === 'optimize' && <Button onClick={() => setDialog('export')}>Export</Button>}
        <CopyLink />
      </div>
      {dialog === 'drafts' && <DraftsDialog onClose={close} />}
      {dialog === 'link' && <OpenLinkDialog onClose={close} />}
      <Suspense>{dialog === 'export' && <ExportDialog onClose={close} />}</Suspense>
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
