'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { listMyPastes, type MyPaste } from '../browser/my-pastes';
import { DeleteButton } from './delete-button';
import { LocalTime } from './local-time';
import { QueryProvider } from './query-provider';

/** `listMyPastes` takes storage that is switched off for an empty list. Here the two differ. */
function readPastes(): MyPaste[] {
  localStorage.key(0);
  return listMyPastes(Date.now());
}

function Message({ className = '', children }: { className?: string; children: ReactNode }) {
  return (
    <p
      className={`rounded-xl border border-dashed border-line px-5 py-10 text-center text-muted ${className}`}
    >
      {children}
    </p>
  );
}

function Row({ paste, onDeleted }: { paste: MyPaste; onDeleted(name: string): unknown }) {
  const name = paste.title ?? paste.id;
  const marks = [
    paste.passwordProtected && 'Password',
    paste.burn && 'Burns after reading',
    paste.encrypted && 'Encrypted: opens only with its full link',
  ].filter((mark) => mark !== false);
  return (
    <li className="flex items-center gap-3 py-3 pr-2 pl-4">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
        <bdi className={`truncate text-left font-medium ${paste.title ? '' : 'font-mono'}`}>
          {paste.encrypted ? (
            name
          ) : (
            <a href={`/${paste.id}`} className="text-accent -outline-offset-2 hover:underline">
              {name}
            </a>
          )}
        </bdi>
        <p className="flex flex-wrap gap-x-3 gap-y-1 text-[13px] text-muted">
          <LocalTime iso={paste.createdAt} />
          <span>
            {paste.expiresAt ? (
              <>
                Expires <LocalTime iso={paste.expiresAt} />
              </>
            ) : (
              'Never expires'
            )}
          </span>
          {marks.map((mark) => (
            <span key={mark} className="rounded-sm bg-hover px-1.5 text-ink">
              {mark}
            </span>
          ))}
        </p>
      </div>
      <DeleteButton paste={paste} name={name} onDeleted={() => onDeleted(name)} />
    </li>
  );
}

function PasteList({ onDeleted }: { onDeleted(name: string): void }) {
  const { data, isError, refetch } = useQuery({ queryKey: ['my-pastes'], queryFn: readPastes });
  if (isError) {
    return (
      <Message>
        This browser does not let the site store anything, so there is no list. Allow site data to
        have one.
      </Message>
    );
  }
  if (!data) {
    return (
      <>
        <Message className="noscript:hidden">Loading…</Message>
        <Message className="hidden noscript:block">
          This list is kept by your browser, and needs JavaScript.
        </Message>
      </>
    );
  }
  if (data.length === 0)
    return <Message>Nothing yet. Pastes that you save will be listed here.</Message>;
  return (
    <ul className="divide-y divide-line rounded-xl border border-line bg-raised">
      {data.map((paste) => (
        <Row
          key={paste.id}
          paste={paste}
          onDeleted={(name) => refetch().then(() => onDeleted(name))}
        />
      ))}
    </ul>
  );
}

export function RecentPastes() {
  const [news, setNews] = useState('');
  const heading = useRef<HTMLHeadingElement>(null);

  /** The button that had the focus has gone with its row. */
  function onDeleted(name: string): void {
    setNews(`Deleted ${name}.`);
    heading.current?.focus({ preventScroll: true });
  }

  return (
    <main className="mx-auto w-full max-w-2xl px-4 py-8">
      <h1 ref={heading} tabIndex={-1} className="text-xl font-semibold outline-none">
        Recent pastes
      </h1>
      <p className="mt-1 mb-5 text-muted">
        Saved from this browser, which alone keeps this list and the means to delete them.
      </p>
      <QueryProvider>
        <PasteList onDeleted={onDeleted} />
      </QueryProvider>
      <p role="status" className="mt-3 wrap-anywhere text-muted">
        {news}
      </p>
    </main>
  );
}
