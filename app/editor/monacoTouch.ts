import type { monaco } from './monaco.ts';

/** In pixels. A finger that moves less has tapped. */
const TAP_REACH = 10;

/**
 * Monaco takes every touch, even with nothing to scroll. This leaves a swipe to the page unless
 * the editor has text out of sight and `mayScroll` says that the swipe is meant for it.
 */
export function leaveSwipesToPage(
  editor: monaco.editor.IStandaloneCodeEditor,
  mayScroll: () => boolean,
): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const host = editor.getContainerDomNode();
  /** Where a touch began that Monaco has not been told of. */
  let start: Touch | undefined;

  function onStart(event: TouchEvent): void {
    const isOnText = event.target instanceof Element && event.target.closest('.lines-content');
    const overflows = editor.getContentHeight() > editor.getLayoutInfo().height + TAP_REACH;
    start = isOnText && !(overflows && mayScroll()) ? event.changedTouches[0] : undefined;
    hide(event);
  }

  function hide(event: TouchEvent): void {
    if (start) event.stopPropagation();
  }

  function onEnd(event: TouchEvent): void {
    hide(event);
    const { clientX, clientY } = event.changedTouches[0];
    if (!start || !event.cancelable) return;
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > TAP_REACH) return;
    event.preventDefault();
    const position = editor.getTargetAtClientPoint(clientX, clientY)?.position;
    if (position) editor.setPosition(position);
    editor.focus();
  }

  host.addEventListener('touchstart', onStart, { signal, passive: true });
  host.addEventListener('touchmove', hide, { signal, passive: true });
  host.addEventListener('touchend', onEnd, { signal });
  return () => listening.abort();
}
