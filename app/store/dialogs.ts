import { create } from 'zustand';

export type DialogId =
  'drafts' | 'schemas' | 'link' | 'export' | 'embed' | 'shortcuts' | 'hypotheses';

/** Which of the header's dialogs is open. */
export const useDialog = create<{ open?: DialogId }>(() => ({}));

export function openDialog(open: DialogId): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}
