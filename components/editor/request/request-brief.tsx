import type { OpenRequest } from '@/lib/shared/api/requests';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { describeExpiry } from '@/lib/shared/paste/expiry-choices';
import { formatSize } from '@/lib/shared/units/size';
import { Button } from '../../ui/button';
import { FileField } from '../../ui/fields';
import { SiteLinks } from '../../ui/site-links';

/** A form of its own, since the editor's would send an empty text beside the files. */
function FilesWithoutScripts({ id }: { id: string }) {
  return (
    <form
      method="post"
      action={`/r/${id}`}
      encType="multipart/form-data"
      className="hidden flex-wrap items-end gap-2 noscript:flex"
    >
      <FileField name="file" label="Or choose files, in place of a text" multiple required />
      <Button type="submit">Send files</Button>
    </form>
  );
}

/** What is asked for, in its owner's words, and then the site's own on what becomes of it. */
export function RequestBrief({ request, site }: { request: OpenRequest; site: SiteSettings }) {
  const { id, url, owner, title, note, maxBytes, keptFor } = request;
  const kept =
    keptFor === 'never' ? 'until it is deleted' : `for ${describeExpiry(keptFor)} at most`;
  return (
    <section
      aria-label="Request"
      tabIndex={0}
      className="request-brief grid max-h-[45dvh] min-h-12 grid-cols-1 gap-x-8 gap-y-2 overflow-y-auto border-b border-line bg-bar px-4 py-3 wrap-anywhere -outline-offset-2 lg:grid-cols-2"
    >
      <div className="space-y-1.5">
        <h1 className="text-base">
          {owner} asks you to send: <bdi className="font-semibold">{title}</bdi>
        </h1>
        {note && (
          <blockquote
            tabIndex={0}
            className="max-h-[16dvh] overflow-y-auto border-l-2 border-edge pl-3 whitespace-pre-wrap [unicode-bidi:plaintext] lg:max-h-[25dvh]"
          >
            {note}
          </blockquote>
        )}
      </div>
      <div className="space-y-1.5">
        <p>
          <strong className="font-semibold">Only {owner} can read it.</strong> It can be up to{' '}
          {formatSize(maxBytes)}, and is kept {kept}. You can withdraw it after you send it.
        </p>
        <p className="text-[13px] text-muted">
          From a terminal:{' '}
          <code className="font-mono text-xs text-ink select-all">curl -F file=@FILE {url}</code>
        </p>
        <FilesWithoutScripts id={id} />
        <SiteLinks site={site} contactFor="To report this request, contact" />
      </div>
    </section>
  );
}
