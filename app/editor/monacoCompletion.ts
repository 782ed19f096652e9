import type { TableSummary } from '../../engine/protocol.ts';
import { quoteName } from '../../engine/sql/names.ts';
import { completionsAt } from './completions.ts';
import { LANGUAGE, monaco } from './monaco.ts';

const { CompletionItemKind } = monaco.languages;
const ICONS = {
  table: CompletionItemKind.Struct,
  column: CompletionItemKind.Field,
  keyword: CompletionItemKind.Keyword,
};

/** Completion reads the whole text, so a long script goes without. */
const MOST_CHARACTERS = 200_000;

export function offerCompletions(
  ownModel: monaco.editor.ITextModel,
  tables: readonly TableSummary[],
): monaco.IDisposable {
  return monaco.languages.registerCompletionItemProvider(LANGUAGE, {
    triggerCharacters: ['.'],
    provideCompletionItems(model, position) {
      if (model !== ownModel || model.getValueLength() > MOST_CHARACTERS) return undefined;
      const { lineNumber } = position;
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const completions = completionsAt(model.getValue(), model.getOffsetAt(position), tables);
      return {
        suggestions: completions.map(({ kind, name, detail }, index) => ({
          label: { label: name, description: detail },
          kind: ICONS[kind],
          insertText: kind === 'keyword' ? name : quoteName(name),
          sortText: String(index).padStart(6, '0'),
          range: new monaco.Range(lineNumber, startColumn, lineNumber, endColumn),
        })),
      };
    },
  });
}
