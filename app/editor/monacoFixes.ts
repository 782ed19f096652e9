/** Puts a warning's fixes, as links, under its message in Monaco's hover. */
import { applyFix } from '../store/fixes.ts';
import { LANGUAGE, monaco } from './monaco.ts';
import { offsetAt } from './position.ts';
import type { Mark } from './surface.ts';

const COMMAND = 'nullscope.applyFix';

/** A title can hold a name of the user's, which must not be read as Markdown. */
const escaped = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

/** `text` is what the marks point into. */
export function offerFixes(
  editor: monaco.editor.ICodeEditor,
  text: string,
  marks: readonly Mark[],
): monaco.IDisposable | undefined {
  const offers = marks.flatMap(({ span, fixes = [] }) => fixes.map((fix) => ({ span, fix })));
  if (offers.length === 0) return undefined;
  const model = editor.getModel()!;
  const version = model.getVersionId();
  const command = monaco.editor.registerCommand(COMMAND, (_accessor, index: number) => {
    editor.trigger(null, 'editor.action.hideHover', undefined);
    editor.focus();
    if (model.getVersionId() === version) applyFix(offers[index].fix);
  });
  const hover = monaco.languages.registerHoverProvider(LANGUAGE, {
    provideHover(hovered, position) {
      const offset = offsetAt(text, position);
      const links = offers.flatMap(({ span, fix }, index) =>
        span.start <= offset && offset <= span.end
          ? [`[${escaped(fix.title)}](command:${COMMAND}?%5B${index}%5D "Apply this fix")`]
          : [],
      );
      if (hovered !== model || links.length === 0) return undefined;
      const isTrusted = { enabledCommands: [COMMAND] };
      return { contents: [{ value: `Fix: ${links.join(' · ')}`, isTrusted }] };
    },
  });
  return {
    dispose() {
      command.dispose();
      hover.dispose();
    },
  };
}
