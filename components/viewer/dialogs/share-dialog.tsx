import { type ReactNode, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { tokenOf } from '../../browser/my-pastes';
import { DeleteLink } from '../../share/delete-link';
import { EmbedCode } from '../../share/embed-code';
import { CopyField } from '../../ui/copy-field';
import { Dialog } from '../../ui/dialog';
import { QrCode } from '../../ui/qr-code';
import { useShareLink } from '../../browser/use-hash';

function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="mt-3 flex flex-col gap-1.5">
      <h3 className="font-medium">{label}</h3>
      {children}
    </div>
  );
}

export function ShareDialog({ paste, onClose }: { paste: PasteMetadata; onClose(): void }) {
  const link = useShareLink(paste);
  const [deleteToken] = useState(() => tokenOf(paste));
  const { encrypted, passwordProtected, visibility } = paste;
  const { previewable, needsAccount } = allowedFor(paste);
  return (
    <Dialog title="Share" onClose={onClose}>
      <QrCode text={link} className="mx-auto size-44 rounded-lg" />
      <Labelled label="Link">
        <CopyField name="link" value={link} />
        {encrypted && <p className="text-muted">The key is in the link, so share all of it.</p>}
        {needsAccount && (
          <p className="text-muted">
            {visibility === 'private'
              ? 'It is private, so it opens only for you.'
              : 'It opens only for someone who is signed in to this site.'}
          </p>
        )}
        {passwordProtected && <p className="text-muted">Send the password separately.</p>}
      </Labelled>
      {previewable && (
        <>
          <Labelled label="Raw link">
            <CopyField name="raw link" value={paste.rawUrl} />
          </Labelled>
          <Labelled label="Embed">
            <EmbedCode paste={paste} link={link} />
          </Labelled>
        </>
      )}
      {deleteToken && (
        <Labelled label="Delete link">
          <DeleteLink paste={{ id: paste.id, deleteToken }} />
        </Labelled>
      )}
    </Dialog>
  );
}
