// What pages are given by the middleware and the settings.
import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import type { Caller } from '@/lib/callers/caller';
import { callerOfCookie } from '@/lib/http/authenticate';
import { NONCE_HEADER } from '@/lib/http/page-security';
import { loadPastePage, PASTE_HEADER } from '@/lib/http/paste-page';
import type { Config } from '@/lib/infra/config/config';
import { getServices } from '@/lib/services';
import { formatExpiry } from '@/lib/shared/duration';
import {
  type EditorSettings,
  editorSettings,
  type SiteSettings,
} from '@/lib/shared/editor-settings';
import type { PasteView } from '@/lib/shared/paste-view';

/** Settings are read when the server starts, so no page can be rendered by the build. */
export async function getPageConfig(): Promise<Config> {
  await connection();
  return getServices().config;
}

export async function getNonce(): Promise<string> {
  return (await headers()).get(NONCE_HEADER) ?? '';
}

/** What the middleware found. Under a flood of pages that may have been dropped, and is found again. */
export const getPasteView = cache(async (): Promise<PasteView> => {
  const [nonce, id] = [await getNonce(), (await headers()).get(PASTE_HEADER)];
  if (!id) notFound();
  const services = getServices();
  const view = services.pageViews.get(nonce);
  services.pageViews.delete(nonce);
  return view ?? (await loadPastePage(services, id, false)).view;
});

export async function getSiteSettings(): Promise<SiteSettings> {
  const [config, nonce] = await Promise.all([getPageConfig(), getNonce()]);
  return {
    siteName: config.siteName,
    anonymousPastes: config.anonymousPastes,
    encryptedPastes: config.encryptedPastes,
    abuseContact: config.abuseContact,
    termsUrl: config.termsUrl,
    maxAnonymousBytes: config.maxAnonymousBytes,
    maxPasteBytes: config.maxPasteBytes,
    maxFileBytes: config.maxFileBytes,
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

/** Personal, as `getCaller` is. */
export async function getEditorSettings(): Promise<EditorSettings> {
  const [site, caller] = await Promise.all([getSiteSettings(), getCaller()]);
  if (caller.kind !== 'user') return editorSettings(site, null);
  const { username, defaultExpiry, defaultVisibility } = caller.user;
  const defaults = { expires: defaultExpiry, visibility: defaultVisibility };
  return editorSettings(site, { username, defaults });
}
