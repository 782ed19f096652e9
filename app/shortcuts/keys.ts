/** The keys that work anywhere in the page. */
import { openDialog } from '../store/dialogs.ts';
import { storage } from '../store/storage.ts';

const QUESTION_MARK_OFF = 'questionMarkOff';
const FIELDS = 'input, textarea, select, [role=grid]';
/** Where F6 lands in a panel, the best kind first. */
const STOPS = [
  'textarea:not([aria-hidden=true]), :is([role=grid], [role=tree]) [tabindex="0"]',
  ':is(button:enabled, a[href], input):not([tabindex="-1"]), [role=tablist]',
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
  // Ahead of the dividers, which would keep F6 among themselves.
  addEventListener('keydown', onKeyDown, { capture: true });
}

function onKeyDown(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  event.stopPropagation();
  action();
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

function stopIn(panel: Element): HTMLElement | undefined {
  return STOPS.flatMap((stops) => [...panel.querySelectorAll<HTMLElement>(stops)]).find(
    (stop) => stop.closest('section, header') === panel && canTakeFocus(stop),
  );
}

/** Safari has `checkVisibility` only from 17.4. */
function canTakeFocus(element: Element): boolean {
  const isShutAway = element.closest('[inert], details:not([open]) > :not(summary)') !== null;
  return !isShutAway && element.getClientRects().length > 0;
}

function movePanel(by: 1 | -1): void {
  const panels = [...document.querySelectorAll('#root > * > header, main section')].filter(stopIn);
  const current = panels.findLastIndex((panel) => panel.contains(document.activeElement));
  const next = panels.at((Math.max(current, 0) + by) % panels.length);
  if (next) stopIn(next)?.focus();
}
