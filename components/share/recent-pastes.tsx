'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { listMyPastes, type MyPaste } from '../browser/my-pastes';
import { DeleteButton } from './delete-button';
import { ListedPaste } from './listed-paste';
import { QueryProvider } from '../browser/query-provider';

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
  return (
    <li className="flex items-center gap-3 py-3 pr-2 pl-4">
      <ListedPaste paste={paste} />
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
