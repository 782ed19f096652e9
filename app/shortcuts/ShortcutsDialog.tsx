import { Fragment, useState, type ReactNode } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { Switch } from '../ui/Switch.tsx';
import { isQuestionMarkOn, switchQuestionMark } from './keys.ts';
import { GROUPS } from './list.ts';
import styles from './ShortcutsDialog.module.css';

const CONTROL = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

export default function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [questionMark, setQuestionMark] = useState(isQuestionMarkOn);
  function change(on: boolean): void {
    switchQuestionMark(on);
    setQuestionMark(on);
  }
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className={styles.groups}>
        {GROUPS.map(({ title, shortcuts }) => (
          <div key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(([keys, action]) => (
                <Fragment key={keys}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.split(' ').map((key) => (
                      <kbd key={key}>{key.replace('Ctrl', CONTROL)}</kbd>
                    ))}
                  </dd>
                </Fragment>
              ))}
            </dl>
          </div>
        ))}
      </div>
      <Switch checked={questionMark} onChange={change}>
        Open this list with the ? key
      </Switch>
    </Dialog>
  );
}
