export const EXIT = {
  same: 0,
  different: 1,
  warned: 1,
  badInput: 2,
  inconclusive: 3,
  crash: 4,
} as const;

/** Something that the user can put right. The message is printed as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
