/** For a control that is meant to be pressed in quick succession, such as an arrow. */
const REPEATING = '[data-repeats], input, label';

/**
 * Makes a double click act once. Its second click would otherwise meet whatever the first has put
 * under the pointer: the next row's cross, or Undo.
 */
export function ignoreSecondClicks(): void {
  const onClick = (event: MouseEvent): void => {
    if (event.detail < 2 || (event.target as Element).closest(REPEATING)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
}
