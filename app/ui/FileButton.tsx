import { useRef, type ReactNode } from 'react';
import { Button } from './Button.tsx';

interface FileButtonProps {
  readonly multiple?: boolean;
  readonly size?: 'medium' | 'small';
  /** Never called with none. */
  readonly onFiles: (files: File[]) => void;
  readonly children: ReactNode;
}

/** A button that opens the browser's choice of files. */
export function FileButton({ multiple, size, onFiles, children }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button size={size} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Or choosing the same file again, once mended, would do nothing.
          target.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
