import { useState } from 'react';
import type { Readers } from '@/lib/shared/paste/readers';
import type { MyPaste } from '../browser/my-pastes';
import { buttonClass } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { ProblemNotice } from '../ui/problem-notice';
import { QrCode } from '../ui/qr-code';
import { TopBar } from '../ui/top-bar';
import { useWindowEvent } from '../browser/use-window-event';
import { DeleteButton } from './delete-button';
import type { Deletion } from './delete-paste';
import { WaysToDelete } from './ways-to-delete';
import { WhatHappens } from './what-happens';

export interface SharedPaste extends Readers {
  paste: MyPaste;
  /** With the key, if the paste is encrypted. */
  link: string;
  linkCopied: boolean;
  /** The delete token is in this browser's storage. */
  remembered: boolean;
  /** The account that the editor saved it for. Nobody else is shown this page again. */
  owner?: string | null;
  /** Credentials that the plain form could not point out before saving. */
  warnings?: string[];
}

/** The page replaces the editor with no load, which a screen reader would otherwise miss. */
const takeFocus = (heading: HTMLElement | null) => heading?.focus();

/** Gives out a new paste's link without opening it. */
export function SharePage({ siteName, ...shared }: SharedPaste & { siteName: string }) {
  const { paste, link, linkCopied, isLockedOut, warnings = [] } = shared;
  const [deletion, setDeletion] = useState<Deletion | null>(null);
  const [isOnClipboard, setOnClipboard] = useState(linkCopied);

  const holdsOnlyKey = paste.encrypted && !isOnClipboard && !deletion;
  useWindowEvent('beforeunload', (event) => holdsOnlyKey && event.preventDefault());

  if (deletion) return <ProblemNotice siteName={siteName} problem={deletion} />;
  return (
    <>
      <TopBar siteName={siteName} />
      <main className="mx-auto grid w-full max-w-xl grid-cols-1 gap-5 px-5 py-8 sm:pt-[9vh]">
        <h1 ref={takeFocus} tabIndex={-1} className="text-xl font-semibold outline-none">
          {linkCopied ? 'Saved, and the link is copied' : 'Saved. Here is the link'}
        </h1>
        {warnings.length > 0 && (
          <p role="alert" className="text-danger">
            This paste seems to contain a credential ({warnings.join(', ')}). If that is a mistake,
            delete the paste and do not share the link.
          </p>
        )}
        <CopyField
          name="link"
          value={link}
          alreadyCopied={linkCopied}
          onCopied={() => setOnClipboard(true)}
        />
        <div className="flex gap-6 max-sm:flex-col sm:items-center">
          <WhatHappens {...shared} />
          <QrCode
            text={link}
            className="size-40 shrink-0 self-center rounded-lg border border-line"
          />
        </div>
        <WaysToDelete {...shared} onCopied={() => setOnClipboard(false)} />
        <div className="flex flex-wrap gap-2">
          <a href="/" className={buttonClass('primary')}>
            New paste
          </a>
          {!paste.burn && !isLockedOut && (
            <a href={link} className={buttonClass('outline', 'mr-auto')}>
              Open it
            </a>
          )}
          <DeleteButton
            paste={paste.owned ? { id: paste.id } : paste}
            name="this paste"
            onDeleted={setDeletion}
          />
        </div>
      </main>
    </>
  );
}
