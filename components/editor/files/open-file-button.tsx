import type { LucideIcon } from 'lucide-react';
import { useRef } from 'react';
import { Button } from '../../ui/button';

interface OpenFileButtonProps {
  icon: LucideIcon;
  label: string;
  isFolder?: boolean;
  onFiles(files: File[]): void;
}

export function OpenFileButton({ icon: Icon, label, isFolder, onFiles }: OpenFileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant="quiet"
        title={isFolder ? label : 'Open one file or several'}
        className="noscript:hidden"
        onClick={() => input.current?.click()}
      >
        <Icon aria-hidden />
        <span className={isFolder ? undefined : 'max-xl:sr-only'}>{label}</span>
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        {...(isFolder ? { webkitdirectory: '' } : { multiple: true })}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again would be no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
