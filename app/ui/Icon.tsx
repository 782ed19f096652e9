import type { ReactNode } from 'react';

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  close: 'M4 4l8 8M12 4l-8 8',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  more: 'M3 7.6v.8M8 7.6v.8M13 7.6v.8',
  check: 'M3 8.5l3.5 3.5L13 4.5',
  left: 'M10 3.5L5.5 8l4.5 4.5',
  right: 'M6 3.5L10.5 8 6 12.5',
  down: 'M3.5 6L8 10.5 12.5 6',
  below: 'M8 2.5v11M3.5 9L8 13.5 12.5 9',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  enlarge: 'M9.5 2H14v4.5M14 2L9.5 6.5M6.5 14H2V9.5M2 14l4.5-4.5',
  equal: 'M3 6h10M3 10h10',
  atMost: 'M12.5 2.5L3.5 6l9 3.5M3.5 13h9',
  notEqual: 'M3 6h10M3 10h10M10.5 2.5l-5 11',
  alert: 'M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM8 4.75v3.75M8 11.1v.1',
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: whatever holds it must have a name of its own. */
export function Icon({ name, size = 14 }: { name: IconName; size?: number }): ReactNode {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 16 16"
      fill="none"
      stroke="currentColor"
      strokeWidth={1.6}
      strokeLinecap="round"
      strokeLinejoin="round"
      style={{ flex: 'none' }}
      aria-hidden
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
