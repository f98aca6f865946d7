import { Download, File, Info } from 'lucide-react';
import { useState } from 'react';
import { MAX_VIEWED_BYTES } from '@/lib/shared/pages/paste-view';
import { formatSize } from '@/lib/shared/units/size';
import { Button, buttonClass } from '../../ui/button';
import type { FileContent } from '../content';
import type { Action } from '../controls/action';
import { Banner } from '../controls/banner';
import { playTerminal } from '../text/terminal/terminal';
import { shownTitle } from '../title';

const TOO_LONG = `This text is over ${formatSize(MAX_VIEWED_BYTES)}, which is too long to view here.`;

function TextStart({ preview }: { preview: string }) {
  const shown = playTerminal(preview).text.replace(/\p{Bidi_Control}/gu, '\ufffd');
  return (
    <>
      <Banner tone="calm" icon={Info}>
        {TOO_LONG} These are its first lines. Download it for the rest.
      </Banner>
      <pre tabIndex={0} className="flex-1 overflow-auto p-4 font-mono text-[13px]/5 outline-none">
        {shown}
      </pre>
    </>
  );
}

function reasonFor({ imageUrl, charset }: FileContent): string {
  if (imageUrl) return 'This image could not be shown.';
  return charset === null ? 'This file is not text, so there is nothing to show.' : TOO_LONG;
}

export function FileBody({
  content,
  download,
}: {
  content: FileContent;
  download: Action['does'];
}) {
  const { size, preview, imageUrl } = content;
  const title = content.name ?? content.title;
  const [isBroken, setBroken] = useState(false);
  if (preview !== null) return <TextStart preview={preview} />;

  if (imageUrl && !isBroken) {
    return (
      <div className="flex min-h-0 flex-1 items-center justify-center p-4">
        {/* eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it. */}
        <img
          // It may have failed before any script was listening.
          ref={(image) => void (image?.complete && image.naturalWidth === 0 && setBroken(true))}
          src={imageUrl}
          alt={shownTitle(title)}
          onError={() => setBroken(true)}
          className="max-h-full max-w-full object-contain"
        />
      </div>
    );
  }

  const label = (
    <>
      <Download aria-hidden />
      Download {formatSize(size)}
    </>
  );
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-4 px-5 pt-[16vh] text-center">
      <div className="grid size-12 place-items-center rounded-full bg-accent-tint text-accent">
        <File aria-hidden className="size-6" />
      </div>
      <h2 dir="auto" className="text-xl font-semibold wrap-anywhere">
        {shownTitle(title)}
      </h2>
      <p className="text-base text-balance text-muted">{reasonFor(content)}</p>
      {typeof download === 'string' ? (
        <a href={download} className={buttonClass('primary', 'mt-2')}>
          {label}
        </a>
      ) : (
        <Button variant="primary" className="mt-2" onClick={download}>
          {label}
        </Button>
      )}
    </div>
  );
}
