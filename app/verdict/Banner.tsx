import type { ReactNode } from 'react';
import type { Report } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';
import { Icon, type IconName } from '../ui/Icon.tsx';
import styles from './Banner.module.css';

export interface BannerContent {
  /** Absent while there is no verdict. */
  readonly verdict?: Report['verdict'];
  /** Right by SQL, yet rows were lost to UNKNOWN. */
  readonly isSurprising?: boolean;
  /** Planned, though it cannot run here or has no rows to run on: no alarm, and no comfort. */
  readonly isUnrun?: boolean;
  readonly headline: ReactNode;
  readonly detail?: ReactNode;
  readonly actions?: ReactNode;
}

const ICONS: Record<Report['verdict'], IconName> = {
  same: 'equal',
  different: 'notEqual',
  inconclusive: 'alert',
  error: 'alert',
};

export function Banner({
  verdict,
  isSurprising,
  isUnrun,
  headline,
  detail,
  actions,
}: BannerContent): ReactNode {
  const tone = isUnrun ? undefined : verdict;
  return (
    <div
      className={classNames(styles.banner, isSurprising ? styles.surprising : tone && styles[tone])}
    >
      <div className={styles.words} role="status" data-verdict={verdict}>
        <p className={styles.headline}>
          {tone && !isSurprising && <Icon name={ICONS[tone]} size={15} />}
          <span>{headline}</span>
        </p>
        <p className={styles.detail}>{detail}</p>
      </div>
      <div className={styles.actions}>{actions}</div>
    </div>
  );
}
