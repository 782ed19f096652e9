/** Monaco with only the features that a SQL box needs. */
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
// oxlint-disable-next-line import/default -- Vite makes the default export of a ?worker import.
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/wordOperations/register';
import { useTheme, type Theme } from '../store/theme.ts';
import { RULE_TOKENS, SQL_CONFIGURATION, SQL_TOKENS } from './sqlLanguage.ts';

export { monaco };

export const LANGUAGE = 'sql';

const THEME_COLOURS = {
  focusBorder: '--selection',
  'editor.background': '--surface',
  'editor.foreground': '--text',
  'editor.placeholder.foreground': '--text-muted',
  'editor.selectionBackground': '--selection-strong-bg',
  'editor.inactiveSelectionBackground': '--surface-muted',
  'editorBracketMatch.background': '--surface-muted',
  'editorBracketMatch.border': '--border-strong',
  'editorCursor.foreground': '--text',
  'editorError.foreground': '--error',
  'editorInfo.foreground': '--edge',
  'editorLineNumber.foreground': '--syntax-comment',
  'editorLineNumber.activeForeground': '--text',
  'editorSuggestWidget.selectedBackground': '--selection-bg',
  'editorSuggestWidget.selectedForeground': '--text',
  'editorSuggestWidget.selectedIconForeground': '--text',
  'editorSuggestWidget.focusHighlightForeground': '--selection',
  'editorWarning.foreground': '--warning',
  'editorWidget.background': '--surface-raised',
  'editorWidget.border': '--border-strong',
  'list.highlightForeground': '--selection',
  'symbolIcon.fieldForeground': '--text-muted',
  'textLink.foreground': '--selection',
  'scrollbar.shadow': '--shadow-color',
};

const TOKEN_COLOURS = {
  '': '--text',
  delimiter: '--text',
  keyword: '--syntax-keyword',
  // Monaco's own themes have a rule for each of these names, which only the same name overrides.
  'string.sql': '--syntax-string',
  number: '--syntax-number',
  comment: '--syntax-comment',
  null: '--null',
  field: '--syntax-comment',
};

/** Monaco takes only hex colours, so each token is resolved through an element. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(${token})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  const [red, green, blue, alpha] = channels.map(Number);
  const bytes = alpha === undefined ? [red, green, blue] : [red, green, blue, alpha * 255];
  return `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;
}

function applyTheme(theme: Theme): void {
  const colours = Object.entries(THEME_COLOURS).map(([name, token]) => [name, hexOf(token)]);
  monaco.editor.defineTheme('nullscope', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    colors: Object.fromEntries(colours) as monaco.editor.IColors,
    rules: Object.entries(TOKEN_COLOURS).map(([name, token]) => ({
      token: name,
      foreground: hexOf(token),
    })),
  });
  monaco.editor.setTheme('nullscope');
}

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
monaco.languages.register({ id: LANGUAGE });
monaco.languages.setLanguageConfiguration(LANGUAGE, SQL_CONFIGURATION);
monaco.languages.setMonarchTokensProvider(LANGUAGE, SQL_TOKENS);
monaco.languages.register({ id: 'rule' });
monaco.languages.setLanguageConfiguration('rule', {
  ...SQL_CONFIGURATION,
  comments: { lineComment: '#' },
});
monaco.languages.setMonarchTokensProvider('rule', RULE_TOKENS);
applyTheme(useTheme.getState());
useTheme.subscribe(applyTheme);
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());
