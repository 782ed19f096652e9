/** How long the page waits for the next key before it runs what was typed. */
export const TYPING_PAUSE_MS = 150;
