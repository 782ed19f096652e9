/** The keys that work anywhere in the page. */
import { openDialog } from '../store/dialogs.ts';
import { storage } from '../store/storage.ts';

const QUESTION_MARK_OFF = 'questionMarkOff';
const FIELDS = 'input, textarea, select, [role=grid]';
const STOPS = [
  'textarea:not([aria-hidden=true]), [tabindex="0"]',
  'button:enabled, a[href], input',
];

/** Speech input can type a lone character by accident, so this shortcut can be switched off. */
export function isQuestionMarkOn(): boolean {
  return storage.getItem(QUESTION_MARK_OFF) === null;
}

export function switchQuestionMark(on: boolean): void {
  if (on) storage.removeItem(QUESTION_MARK_OFF);
  else storage.setItem(QUESTION_MARK_OFF, 'yes');
}

export function startShortcuts(): void {
  addEventListener('keydown', (event) => {
    const action = actionFor(event);
    if (!action || event.defaultPrevented || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    action();
  });
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const { key, target, shiftKey, altKey } = event;
  if (event.ctrlKey || event.metaKey) {
    return key === 's' && !shiftKey && !altKey ? () => openDialog('drafts') : undefined;
  }
  if (key === 'F6') return () => movePanel(shiftKey ? -1 : 1);
  const isTyping = target instanceof Element && target.closest(FIELDS) !== null;
  const asksForList = key === 'F1' || (key === '?' && !isTyping && isQuestionMarkOn());
  return asksForList ? () => openDialog('shortcuts') : undefined;
}

/** A panel's editor, grid or tree if it has one, and else its first control. */
function stopIn(panel: Element): HTMLElement | undefined {
  return STOPS.flatMap((stops) => [...panel.querySelectorAll<HTMLElement>(stops)]).find(
    (stop) =>
      stop.closest('section, header') === panel &&
      stop.checkVisibility() &&
      !stop.closest('[inert]'),
  );
}

function movePanel(by: 1 | -1): void {
  const panels = [...document.querySelectorAll('#root > * > header, main section')].filter(stopIn);
  const current = panels.findLastIndex((panel) => panel.contains(document.activeElement));
  const next = panels.at((Math.max(current, 0) + by) % panels.length);
  if (next) stopIn(next)?.focus();
}
