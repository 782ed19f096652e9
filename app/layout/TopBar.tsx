import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { CopyLink } from '../links/CopyLink.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { closeDialog, openDialog, useDialog, type DialogId } from '../store/dialogs.ts';
import { newQuery } from '../store/navigation.ts';
import { useTab } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { MoreMenu, type Action } from './MoreMenu.tsx';
import { TabNav } from './TabNav.tsx';
import styles from './TopBar.module.css';
import { Wordmark } from './Wordmark.tsx';

const DIALOGS: Record<DialogId, ComponentType<{ onClose: () => void }>> = {
  drafts: lazy(() => import('../drafts/DraftsDialog.tsx')),
  schemas: lazy(() => import('../schemas/SchemasDialog.tsx')),
  link: lazy(() => import('../links/OpenLinkDialog.tsx')),
  export: lazy(() => import('../exports/ExportDialog.tsx')),
  embed: lazy(() => import('../embed/EmbedDialog.tsx')),
  shortcuts: lazy(() => import('../shortcuts/ShortcutsDialog.tsx')),
  hypotheses: lazy(() => import('../hypotheses/HypothesesDialog.tsx')),
};

const EXPORT: Action = { label: 'Export', run: () => openDialog('export') };
const ON_EVERY_TAB: readonly Action[] = [
  { label: 'New query', run: newQuery },
  { label: 'Drafts', run: () => openDialog('drafts') },
];

export function TopBar(): ReactNode {
  const isHidden = useIsHidden();
  const tab = useTab();
  const canExport = tab === 'rules' || ((tab === 'optimize' || tab === 'compare') && !isHidden);
  const actions = canExport ? [EXPORT, ...ON_EVERY_TAB] : ON_EVERY_TAB;
  return (
    <>
      <header className={styles.bar}>
        <Wordmark />
        <TabNav />
        <div className={styles.actions}>
          {actions.map(({ label, run }) => (
            <Button key={label} variant="quiet" onClick={run}>
              {label}
            </Button>
          ))}
        </div>
        <CopyLink />
        <MoreMenu overflow={actions} />
      </header>
      <OpenDialog />
    </>
  );
}

function OpenDialog(): ReactNode {
  const { open } = useDialog();
  if (!open) return null;
  const Content = DIALOGS[open];
  return (
    <ErrorBoundary what="This dialog" resetKey={open}>
      <Suspense>
        <Content onClose={closeDialog} />
      </Suspense>
    </ErrorBoundary>
  );
}
