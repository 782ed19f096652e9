import type { ReactNode } from 'react';
import type { Report } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';
import { Icon, type IconName } from '../ui/Icon.tsx';
import styles from './Banner.module.css';

/**
 * `surprising` is right by SQL, yet rows were lost to UNKNOWN. `neutral` is neither alarm nor comfort,
 * as for a query that cannot run here. `bounded` holds only up to some size.
 */
type Tone = Report['verdict'] | 'surprising' | 'neutral' | 'bounded';

export interface BannerContent {
  /** Absent while there is no verdict. */
  readonly verdict?: Report['verdict'];
  /** By default, the verdict's. */
  readonly tone?: Tone;
  readonly headline: ReactNode;
  readonly detail?: ReactNode;
  readonly actions?: ReactNode;
}

const ICONS: Partial<Record<Tone, IconName>> = {
  same: 'equal',
  bounded: 'atMost',
  different: 'notEqual',
  inconclusive: 'alert',
  error: 'alert',
};

export function Banner({
  verdict,
  tone = verdict,
  headline,
  detail,
  actions,
}: BannerContent): ReactNode {
  const icon = tone && ICONS[tone];
  return (
    <div className={classNames(styles.banner, tone && styles[tone])}>
      <div className={styles.words} role="status" data-verdict={verdict}>
        <p className={styles.headline}>
          {icon && <Icon name={icon} size={15} />}
          <span>{headline}</span>
        </p>
        <p className={styles.detail}>{detail}</p>
      </div>
      <div className={styles.actions}>{actions}</div>
    </div>
  );
}
