'use client';

import { LogOut, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { UserSummary } from '@/lib/shared/api/account-types';
import { noteSignedIn } from '../browser/session-hint';
import { QueryProvider } from '../browser/query-provider';
import { Button, buttonClass } from '../ui/button';
import { signInAddress } from '../ui/sign-in-address';
import { TopBar } from '../ui/top-bar';
import { Alert } from '../ui/failure';
import { signOut } from './session';

const PAGES = [
  { path: '/dashboard', label: 'My pastes' },
  { path: '/settings', label: 'Settings' },
];

const STAFF_PAGES = [...PAGES, { path: '/admin', label: 'Admin' }];

export interface FrameProps {
  siteName: string;
  user: UserSummary | null;
  /** Of this page. Left out by the pages that sign people in, which need no link to do so. */
  path?: string;
  worksWithoutScripts?: boolean;
  wide?: boolean;
  children: ReactNode;
}

/** What is around every account page: the top bar, and a client for its queries. */
export function Frame({ siteName, user, path, worksWithoutScripts, wide, children }: FrameProps) {
  const [failure, setFailure] = useState<Error | null>(null);
  const signedIn = user !== null;
  useEffect(() => noteSignedIn(signedIn), [signedIn]);

  return (
    <QueryProvider>
      <TopBar siteName={siteName}>
        {user && (
          <nav aria-label="Account" className="flex sm:gap-1">
            {(user.role === 'user' ? PAGES : STAFF_PAGES).map((page) => (
              <a
                key={page.path}
                href={page.path}
                aria-current={page.path === path ? 'page' : undefined}
                className={buttonClass(
                  'quiet',
                  'aria-[current]:bg-accent-tint aria-[current]:text-accent',
                )}
              >
                {page.label}
              </a>
            ))}
          </nav>
        )}
        <span className="ml-auto" />
        {user && (
          <Button
            variant="quiet"
            title={`Signed in as ${user.username}`}
            onClick={() => signOut().catch(setFailure)}
          >
            <LogOut aria-hidden />
            <span className="max-sm:sr-only">Sign out</span>
          </Button>
        )}
        {!user && path && (
          <a href={signInAddress(path)} className={buttonClass('quiet')}>
            Sign in
          </a>
        )}
        <a href="/" className={buttonClass(path ? 'primary' : 'outline')}>
          <Plus aria-hidden />
          <span className={user ? 'max-sm:sr-only' : ''}>New paste</span>
        </a>
      </TopBar>
      <main
        className={`mx-auto grid w-full grid-cols-1 gap-5 px-4 py-8 ${wide ? 'max-w-6xl' : 'max-w-4xl'}`}
      >
        {!worksWithoutScripts && (
          <div className="hidden noscript:block">
            <Alert>This page needs JavaScript. Turn it on for this site and reload.</Alert>
          </div>
        )}
        {failure && <Alert>You are still signed in. {failure.message}</Alert>}
        {children}
      </main>
    </QueryProvider>
  );
}
