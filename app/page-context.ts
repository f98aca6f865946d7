// What pages are given by the middleware and the settings.
import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import type { Caller } from '@/lib/accounts/caller';
import { callerOfCookie } from '@/lib/http/authenticate';
import { NONCE_HEADER } from '@/lib/http/page-security';
import type { Config } from '@/lib/infra/config/config';
import { getServices } from '@/lib/infra/services';
import { formatExpiry } from '@/lib/shared/duration';
import type { EditorSettings } from '@/lib/shared/editor-settings';
import type { PasteView } from '@/lib/shared/paste-view';

/** Settings are read when the server starts, so no page can be rendered by the build. */
export async function getPageConfig(): Promise<Config> {
  await connection();
  return getServices().config;
}

export async function getNonce(): Promise<string> {
  return (await headers()).get(NONCE_HEADER) ?? '';
}

/** The middleware finds none for an address that cannot be a paste's. */
export const getPasteView = cache(async (): Promise<PasteView> => {
  const nonce = await getNonce();
  return getServices().pageViews.get(nonce) ?? notFound();
});

export async function getEditorSettings(): Promise<EditorSettings> {
  const [config, nonce] = await Promise.all([getPageConfig(), getNonce()]);
  return {
    siteName: config.siteName,
    maxBytes: config.maxAnonymousBytes,
    defaultExpiry: formatExpiry(config.defaultExpiryMs),
    maxExpiry: formatExpiry(config.maxExpiryMs),
    nonce,
  };
}

/** Not for a paste's page, which is cached and the same for everyone. */
export const getCaller = cache(async (): Promise<Caller> => {
  const requestHeaders = await headers();
  return callerOfCookie(getServices(), requestHeaders);
});
