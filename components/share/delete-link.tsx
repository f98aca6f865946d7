import { type Deletable, deletePath } from '@/lib/shared/paste/delete-link';
import { useBrowserFact } from '../browser/use-browser-fact';
import { CopyField } from '../ui/copy-field';

interface DeleteLinkProps {
  paste: Deletable;
  onCopied?(): void;
}

/** A browser may forget the delete token: Safari does after seven days without a visit. */
export function DeleteLink({ paste, onCopied }: DeleteLinkProps) {
  const origin = useBrowserFact(() => location.origin) ?? '';
  return (
    <>
      <CopyField name="delete link" value={origin + deletePath(paste)} onCopied={onCopied} />
      <p className="text-muted">
        Keep this link to delete the paste later, from any browser. Do not share it.
      </p>
    </>
  );
}
