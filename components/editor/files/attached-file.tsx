import { FileUp } from 'lucide-react';
import { formatSize } from '@/lib/shared/units/size';
import { Button } from '../../ui/button';

/** It takes the place of the text, and so of the focus. */
const takeFocus = (card: HTMLElement | null) => card?.focus();

export interface AttachedFileProps {
  file: File;
  /** The most that the editor takes as text. */
  maxBytes: number;
  busy: boolean;
  onRemove(): void;
}

export function AttachedFile({ file, maxBytes, busy, onRemove }: AttachedFileProps) {
  const why =
    file.size > maxBytes ? `is over the editor’s ${formatSize(maxBytes)} limit` : 'is not text';
  return (
    <section
      ref={takeFocus}
      tabIndex={-1}
      aria-label="File to upload"
      className="absolute inset-0 flex flex-col items-center gap-3 overflow-auto px-5 pt-[16vh] text-center font-sans text-sm outline-none"
    >
      <div className="grid size-12 shrink-0 place-items-center rounded-full bg-accent-tint text-accent">
        <FileUp aria-hidden className="size-6" />
      </div>
      <h2 className="max-w-md text-xl font-semibold wrap-anywhere">
        <bdi>{file.name}</bdi>
      </h2>
      <p className="max-w-md text-base text-balance text-muted">
        This file ({formatSize(file.size)}) {why}, so Save uploads it as it is.
      </p>
      <Button className="mt-2" disabled={busy} onClick={onRemove}>
        Remove file
      </Button>
    </section>
  );
}
