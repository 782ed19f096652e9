/** Times that are taken in the page, so that driving the browser adds nothing to them. */
import type { Page } from '@playwright/test';

/** The page's own clock when an element with this text next matches. Ask before causing that. */
export function whenShown(selector: string, text = ''): string {
  return `new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const found = [...document.querySelectorAll(${JSON.stringify(selector)})];
      if (!found.some((element) => element.textContent.includes(${JSON.stringify(text)}))) return;
      resolve(performance.now());
      observer.disconnect();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  })`;
}

/** The same, but once the browser has painted it. */
export function whenPainted(selector: string, text = ''): string {
  return `${whenShown(selector, text)}.then(() => new Promise((resolve) =>
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))))`;
}

/** By the page's own clock, from the event that `act` causes to the moment that `end` gives. */
export async function timeBetween(
  page: Page,
  event: string,
  end: string,
  act: () => Promise<void>,
): Promise<number> {
  await page.evaluate(`
    addEventListener('${event}', () => (window.started = performance.now()), true);
    void (window.ended = ${end})`);
  await act();
  return page.evaluate<number>('window.ended.then((time) => time - window.started)');
}
