import type { MyPaste } from '../browser/my-pastes';
import { CopyField } from '../ui/copy-field';
import { TextLink } from '../ui/text';
import { DeleteLink } from './delete-link';

interface WaysToDeleteProps {
  paste: MyPaste;
  link: string;
  remembered: boolean;
  onCopied(): void;
}

export function WaysToDelete({ paste, link, remembered, onCopied }: WaysToDeleteProps) {
  // An encrypted paste's key is in this tab alone, so these links leave it open.
  const target = paste.encrypted ? '_blank' : undefined;
  if (paste.owned) {
    return (
      <p className="border-t border-line pt-5 text-muted">
        You can find or delete it in{' '}
        <TextLink href="/dashboard" target={target}>
          My pastes
        </TextLink>
        .
      </p>
    );
  }
  const apiUrl = new URL(`/api/v1/pastes/${paste.id}`, link).href;
  return (
    <section className="grid grid-cols-1 gap-2 border-t border-line pt-5">
      <h2 className="font-medium">To delete it later</h2>
      <div className="contents noscript:hidden">
        <DeleteLink paste={paste} onCopied={onCopied} />
        {remembered ? (
          <p className="text-muted">
            It is also in{' '}
            <TextLink href="/recent" target={target}>
              Recent pastes
            </TextLink>{' '}
            until this browser clears the site’s data. Safari does that after 7 days without a
            visit.
          </p>
        ) : (
          <p className="text-warning">Copy it now: this browser could not store it.</p>
        )}
      </div>
      <details open={!remembered}>
        <summary className="w-fit cursor-pointer rounded-sm py-1 text-muted hover:text-ink pointer-coarse:py-3">
          Delete token, for the API
        </summary>
        <div className="mt-1 grid grid-cols-1 gap-2">
          <CopyField name="delete token" value={paste.deleteToken} onCopied={onCopied} />
          <code className="rounded-md bg-bar p-2.5 font-mono text-xs wrap-anywhere select-all">
            curl -X DELETE -H &apos;X-Delete-Token: {paste.deleteToken}&apos; {apiUrl}
          </code>
        </div>
      </details>
    </section>
  );
}
