import { FolderOpen } from 'lucide-react';
import { useRef } from 'react';
import { Button } from '../../ui/button';

export function OpenFileButton({ onFiles }: { onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant="quiet"
        title="Open a file"
        className="noscript:hidden"
        onClick={() => input.current?.click()}
      >
        <FolderOpen aria-hidden />
        <span className="sm:max-xl:sr-only">Open file</span>
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again would be no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
