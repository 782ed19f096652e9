/** All of the user's text stands in code, where Markdown means nothing. */
import type { Phrase } from '../../base/wording.ts';

function backticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function fenced(language: string, text: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return `${ticks}${padding}${text.replaceAll(/\s/g, ' ')}${padding}${ticks}`;
}

export function prose(phrase: Phrase): string {
  const escaped = (text: string): string =>
    text.replaceAll(/[\\`*_<>[\]|~&#@]/g, '\\$&').replaceAll(/\s/g, ' ');
  return phrase
    .map((part) => (typeof part === 'string' ? escaped(part) : codeSpan(part.code)))
    .join('');
}
