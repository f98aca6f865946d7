import { CircleCheck, X } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { findMyPaste } from '../browser/my-pastes';
import { Button } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { IconButton } from './controls/icon-button';
import { useShareLink } from '../browser/use-hash';

interface ShareStripProps {
  paste: PasteMetadata;
  linkCopied: boolean;
  onMore(): void;
  onDismiss(): void;
}

/** Greets whoever has just made the paste. */
export function ShareStrip({ paste, linkCopied, onMore, onDismiss }: ShareStripProps) {
  const link = useShareLink(paste);
  return (
    <section
      aria-label="Your new paste"
      className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b border-line bg-accent-tint px-3 py-1.5 print:hidden"
    >
      <p role="status" className="flex items-center gap-2 pl-1 font-medium text-accent">
        <CircleCheck aria-hidden className="size-4" />
        {linkCopied ? 'Saved, and link copied' : 'Saved'}
      </p>
      <div className="max-w-xl min-w-0 flex-1 max-md:order-last max-md:max-w-none max-md:basis-full">
        <CopyField key={link} name="link" value={link} />
      </div>
      <div className="ml-auto flex">
        <Button variant="quiet" onClick={onMore}>
          <span>
            <span className="max-sm:hidden">
              QR code{findMyPaste(paste.id) && ' and delete link'}
            </span>
            <span className="sm:hidden">More</span>
          </span>
        </Button>
        <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
      </div>
    </section>
  );
}
