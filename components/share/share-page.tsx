import { useState } from 'react';
import type { MyPaste } from '../browser/my-pastes';
import { buttonClass } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { ProblemNotice } from '../ui/problem-notice';
import { QrCode } from '../ui/qr-code';
import { TopBar } from '../ui/top-bar';
import { useWindowEvent } from '../browser/use-window-event';
import { TextLink } from '../ui/text';
import { DeleteButton } from './delete-button';
import { QueryProvider } from '../browser/query-provider';
import { WhatHappens } from './what-happens';

export interface SharedPaste {
  paste: MyPaste;
  /** With the key, if the paste is encrypted. */
  link: string;
  linkCopied: boolean;
  isPrivate: boolean;
  /** This browser has kept the delete token. */
  remembered: boolean;
  /** Credentials that the plain form could not point out before saving. */
  warnings?: string[];
}

const DELETED = { code: 'gone', reason: 'deleted', detail: 'Its link no longer works.' } as const;

/** The page replaces the editor with no load, which a screen reader would otherwise miss. */
const takeFocus = (heading: HTMLElement | null) => heading?.focus();

/** An encrypted paste's key is on this page alone, so the page's links leave it open. */
const targetFor = ({ encrypted }: MyPaste) => (encrypted ? '_blank' : undefined);

function DeleteToken({ paste, link, remembered, onCopied }: SharedPaste & { onCopied(): void }) {
  const address = new URL(`/api/v1/pastes/${paste.id}`, link).href;
  return (
    <section className="grid gap-2 border-t border-line pt-5">
      <h2 className="font-medium">Delete token</h2>
      <CopyField name="delete token" value={paste.deleteToken} onCopied={onCopied} />
      {remembered ? (
        <p className="text-muted">
          This browser keeps it, so you can delete the paste from{' '}
          <TextLink href="/recent" target={targetFor(paste)}>
            your recent pastes
          </TextLink>
          . Copy it only to delete from somewhere else.
        </p>
      ) : (
        <>
          <p className="text-muted">
            Copy it now if you may want to delete the paste: this browser has not kept it. To use
            it:
          </p>
          <code className="rounded-md bg-bar p-2.5 font-mono text-xs wrap-anywhere select-all">
            curl -X DELETE -H &apos;X-Delete-Token: {paste.deleteToken}&apos; {address}
          </code>
        </>
      )}
    </section>
  );
}

function InDashboard({ paste }: { paste: MyPaste }) {
  return (
    <p className="border-t border-line pt-5 text-muted">
      You can find or delete it in{' '}
      <TextLink href="/dashboard" target={targetFor(paste)}>
        your dashboard
      </TextLink>
      .
    </p>
  );
}

/** Gives out a new paste's link without opening it. */
export function SharePage({ siteName, ...shared }: SharedPaste & { siteName: string }) {
  const { paste, link, linkCopied, isPrivate, warnings = [] } = shared;
  const [deleted, setDeleted] = useState(false);
  const [isOnClipboard, setOnClipboard] = useState(linkCopied);

  const holdsOnlyKey = paste.encrypted && !isOnClipboard && !deleted;
  useWindowEvent('beforeunload', (event) => holdsOnlyKey && event.preventDefault());

  if (deleted) return <ProblemNotice siteName={siteName} problem={DELETED} />;
  return (
    <QueryProvider>
      <TopBar siteName={siteName} />
      <main className="mx-auto grid w-full max-w-xl grid-cols-1 gap-5 px-5 py-8 sm:pt-[9vh]">
        <h1 ref={takeFocus} tabIndex={-1} className="text-xl font-semibold outline-none">
          {linkCopied ? 'Saved, and the link is copied' : 'Saved. Here is the link'}
        </h1>
        {warnings.length > 0 && (
          <p role="alert" className="text-danger">
            It seems to hold a credential ({warnings.join(', ')}). If that was not meant, delete it
            before you share the link.
          </p>
        )}
        <CopyField
          name="link"
          value={link}
          alreadyCopied={linkCopied}
          onCopied={() => setOnClipboard(true)}
        />
        <div className="flex gap-6 max-sm:flex-col sm:items-center">
          <WhatHappens paste={paste} isPrivate={isPrivate} />
          <QrCode
            text={link}
            className="size-40 shrink-0 self-center rounded-lg border border-line"
          />
        </div>
        {paste.owned ? (
          <InDashboard paste={paste} />
        ) : (
          <DeleteToken {...shared} onCopied={() => setOnClipboard(false)} />
        )}
        <div className="flex gap-2">
          <a href="/" className={buttonClass('primary')}>
            New paste
          </a>
          {!paste.burn && (
            <a href={link} className={buttonClass('outline', 'mr-auto')}>
              Open it
            </a>
          )}
          <DeleteButton paste={paste} name="this paste" onDeleted={() => setDeleted(true)} />
        </div>
      </main>
    </QueryProvider>
  );
}
