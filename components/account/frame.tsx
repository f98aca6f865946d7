'use client';

import { Files, LogOut, Plus, Settings, Shield } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { UserSummary } from '@/lib/shared/api/account-types';
import { noteSignedIn } from '../browser/session-hint';
import { QueryProvider } from '../browser/query-provider';
import { useHydrated } from '../browser/use-browser-fact';
import { Button, buttonClass } from '../ui/button';
import { FooterLinks, type FooterSite } from '../ui/footer-links';
import { signInAddress } from '../ui/sign-in-address';
import { TopBar } from '../ui/top-bar';
import { Alert } from '../ui/failure';
import { signOut } from './session';

const MY_PASTES = { path: '/dashboard', label: 'My pastes', Icon: Files };
const SETTINGS = { path: '/settings', label: 'Settings', Icon: Settings };
const ADMIN = { path: '/admin', label: 'Admin', Icon: Shield };

/** A phone has room for one link in words, or for none beside the staff's third link. */
function AccountLinks({ user, current }: { user: UserSummary; current?: string }) {
  const pages =
    user.role === 'user' ? [{ ...MY_PASTES, Icon: null }, SETTINGS] : [MY_PASTES, SETTINGS, ADMIN];
  return (
    <nav aria-label="Account" className="flex sm:gap-1">
      {pages.map(({ path, label, Icon }) => (
        <a
          key={path}
          href={path}
          aria-current={path === current ? 'page' : undefined}
          className={buttonClass(
            'quiet',
            'aria-[current]:bg-accent-tint aria-[current]:text-accent',
          )}
        >
          {Icon && <Icon aria-hidden className="sm:hidden" />}
          <span className={Icon ? 'max-sm:sr-only' : undefined}>{label}</span>
        </a>
      ))}
    </nav>
  );
}

export interface FrameProps {
  siteName: string;
  footer: FooterSite;
  user: UserSummary | null;
  /** Of this page. Left out by the pages that sign people in, which need no link to do so, and have the footer. */
  path?: string;
  worksWithoutScripts?: boolean;
  wide?: boolean;
  children: ReactNode;
}

/** What is around every account page: the top bar, and a client for its queries. */
export function Frame(props: FrameProps) {
  const { siteName, footer, user, path, worksWithoutScripts, wide, children } = props;
  const [failure, setFailure] = useState<Error | null>(null);
  const isHydrated = useHydrated();
  const signedIn = user !== null;
  useEffect(() => noteSignedIn(signedIn), [signedIn]);

  return (
    <QueryProvider>
      <TopBar siteName={siteName}>
        {user && <AccountLinks user={user} current={path} />}
        <span className="ml-auto" />
        {user && (
          <Button
            variant="quiet"
            title={`Signed in as ${user.username}`}
            disabled={!isHydrated}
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
      {!path && <FooterLinks site={footer} className="mx-auto max-w-md px-4 pb-8 text-[13px]" />}
    </QueryProvider>
  );
}
