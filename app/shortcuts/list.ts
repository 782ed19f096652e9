interface Group {
  readonly title: string;
  /** The keys are alternatives, parted by spaces. `Ctrl` is Command on a Mac. */
  readonly shortcuts: readonly (readonly [keys: string, action: string])[];
}

export const GROUPS: readonly Group[] = [
  {
    title: 'Anywhere',
    shortcuts: [
      ['Tab Shift+Tab', 'Next or previous control'],
      ['F6 Shift+F6', 'Next or previous panel'],
      ['Ctrl+S', 'Save or open a scenario'],
      ['? F1', 'This list'],
      ['Esc', 'Close a dialog or menu'],
    ],
  },
  {
    title: 'SQL editor',
    shortcuts: [
      ['Tab', 'Take a completion, or leave'],
      ['Ctrl+F', 'Find'],
      ['Ctrl+/', 'Comment lines out or in'],
      ['Alt+↑ Alt+↓', 'Move a line'],
      ['Ctrl+Z', 'Undo'],
    ],
  },
  {
    title: 'Plan tree',
    shortcuts: [
      ['↑ ↓', 'Previous or next node'],
      ['← →', 'Fold or unfold'],
      ['Home End', 'First or last node'],
      ['Enter', 'Inspect the node'],
      ['Esc', 'Clear the selection'],
      ['+ - 0', 'Zoom in, out, or to fit'],
    ],
  },
  {
    title: 'Data grid',
    shortcuts: [
      ['↑ ↓ ← →', 'Move'],
      ['Enter', 'Edit, or switch NOT NULL on a name'],
      ['Delete', 'Make the cell NULL'],
      ['Ctrl+Enter', 'Add a row'],
      ['Shift+Delete', 'Delete the row'],
      ['Alt+Enter', 'Ask what became of the row'],
      ['Ctrl+Z Ctrl+Y', 'Undo or redo'],
    ],
  },
  {
    title: 'Steps',
    shortcuts: [
      ['← →', 'Previous or next step'],
      ['Home End', 'All steps, or the last one'],
    ],
  },
  {
    title: 'Results and dividers',
    shortcuts: [
      ['↑ ↓', 'Previous or next row'],
      ['↑ ↓ ← →', 'On a divider, resize its panels'],
    ],
  },
];
