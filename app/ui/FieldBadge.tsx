import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './classNames.ts';
import styles from './FieldBadge.module.css';

interface FieldBadgeProps extends ComponentProps<'span'> {
  readonly name: string;
  readonly nullable: boolean;
  /** It is called never NULL, yet it held a NULL. */
  readonly claimBroken?: boolean;
}

/** A column's name, with a `?` and a dashed border when it may be NULL. */
export function FieldBadge(props: FieldBadgeProps): ReactNode {
  const { name, nullable, claimBroken, className, ...rest } = props;
  const classes = classNames(
    styles.badge,
    nullable && styles.nullable,
    claimBroken && styles.broken,
    className,
  );
  return (
    <span className={classes} {...rest}>
      {name}
      {nullable && <b>?</b>}
      {claimBroken && <b>!</b>}
    </span>
  );
}
