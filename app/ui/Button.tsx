import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';
import { classNames } from './classNames.ts';

interface ButtonProps extends ComponentProps<'button'> {
  /** `quiet` is bare text, for panel headers. */
  readonly variant?: 'outline' | 'primary' | 'quiet';
  readonly size?: 'medium' | 'small';
}

export function Button({
  variant = 'outline',
  size = 'medium',
  className,
  ...rest
}: ButtonProps): ReactNode {
  const classes = classNames(styles.button, styles[variant], styles[size], className);
  return <button type="button" className={classes} {...rest} />;
}
