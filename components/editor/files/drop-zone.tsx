import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { useWindowEvent } from '../../browser/use-window-event';
import type { Chosen } from './chosen-files';

const holdsFiles = (data: DataTransfer | null): data is DataTransfer =>
  data?.types.includes('Files') ?? false;

/** Takes files dropped or pasted anywhere on the page. CodeMirror would read them all as UTF-8. */
export function DropZone({ onFiles }: { onFiles(chosen: Chosen): void }) {
  // Each element that a drag crosses is entered before the last one is left.
  const [depth, setDepth] = useState(0);

  function take(event: Event, data: DataTransfer): void {
    event.preventDefault();
    event.stopPropagation();
    // Only an entry leads into a folder, and a file that is not on a disk has none.
    const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    onFiles(entries.some(({ isDirectory }) => isDirectory) ? entries : [...data.files]);
  }

  useWindowEvent('dragenter', ({ dataTransfer }) => {
    if (holdsFiles(dataTransfer)) setDepth((now) => now + 1);
  });
  useWindowEvent('dragleave', () => setDepth((now) => Math.max(0, now - 1)));
  useWindowEvent('dragover', (event) => {
    if (holdsFiles(event.dataTransfer)) event.preventDefault();
  });
  useWindowEvent('drop', (event) => {
    setDepth(0);
    if (holdsFiles(event.dataTransfer)) take(event, event.dataTransfer);
  });
  useWindowEvent('paste', (event) => {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (holdsFiles(data) && !data.types.includes('text/plain')) take(event, data);
  });

  if (depth === 0) return null;
  return (
    <div className="pointer-events-none absolute inset-3 z-[400] flex flex-col items-center justify-center gap-3 rounded-xl border-2 border-dashed border-accent bg-accent-tint/95 text-base font-medium text-accent">
      <FileUp aria-hidden className="size-8" />
      Drop files or a folder
    </div>
  );
}
