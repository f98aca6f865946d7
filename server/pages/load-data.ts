// What pages are rendered from.
import type { Caller } from '@/lib/callers/caller';
import type { Client } from '@/lib/callers/client';
import type { Config } from '@/lib/infra/config/config';
import type { Paste } from '@/lib/infra/db/database';
import type { Services } from '@/lib/services';
import { allowsOn } from '@/lib/pastes/audience';
import { readEmbed } from '@/lib/pastes/embed/open-embed';
import { describePaste } from '@/lib/pastes/metadata';
import { openingOf, previewOf } from '@/lib/pastes/preview';
import { formatExpiry } from '@/lib/shared/units/duration';
import {
  type EditorSettings,
  editorSettings,
  type SiteSettings,
} from '@/lib/shared/pages/editor-settings';
import type { EmbedOptions, EmbedView } from '@/lib/shared/pages/embed';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { isFile, type PasteView } from '@/lib/shared/pages/paste-view';
import { authorOf } from './author-of';

/** For a row that `openLink` has granted, so whoever it is for has an account if it takes one. */
export async function viewOf(services: Services, row: Paste): Promise<PasteView> {
  if (row.visibility === 'private') return { kind: 'private' };
  const { opensFreely, needsAccount } = allowsOn(services.config, row);
  const paste = describePaste(services.config, row, !opensFreely);
  const opening = openingOf(row);
  const isFileView = isFile(opening) && !paste.live;
  // The views of files link to their raw bytes.
  const needsRawLink = isFileView || paste.files !== null;
  if (!opensFreely || paste.encrypted || (needsAccount && needsRawLink))
    return { kind: 'sealed', paste };
  const [author, start] = await Promise.all([
    authorOf(services, row),
    opening.charset === null ? null : previewOf(services, opening),
  ]);
  return !start || isFileView
    ? { kind: 'file', paste, author, preview: start?.preview ?? null }
    : { kind: 'text', paste, author, ...start, ...(needsAccount && { forMember: true }) };
}

/** For a row that `openEmbed` has granted. */
export async function embedViewOf(
  services: Services,
  client: Client,
  row: Paste,
  options: EmbedOptions,
): Promise<EmbedView> {
  const { shown, excerpt } = await readEmbed(services, client, row, options);
  const paste = describePaste(services.config, row, false);
  const { name, size, syntax, imageType } = shown;
  const { rawUrl } = paste.files?.find((file) => file.name === name) ?? paste;
  // As in the viewer, an extension does not apply to one of several files.
  const asked = name ? null : findLanguage(options.extension?.replace(/%2b/gi, '+') ?? '');
  const language = asked ?? syntax ?? PLAIN_TEXT;
  return {
    siteName: services.config.siteName,
    options,
    paste,
    shown: { name, size, language, imageUrl: imageType && rawUrl },
    excerpt,
  };
}

export function siteSettings(config: Config): SiteSettings {
  return {
    siteName: config.siteName,
    contentUrl: config.contentUrl,
    anonymousPastes: config.anonymousPastes,
    anonymousReads: config.anonymousReads,
    encryptedPastes: config.encryptedPastes,
    abuseContact: config.abuseContact,
    termsUrl: config.termsUrl,
    maxAnonymousBytes: config.maxAnonymousBytes,
    maxPasteBytes: config.maxPasteBytes,
    maxFileBytes: config.offeredFileBytes,
    defaultExpiry: formatExpiry(config.defaultExpiryMs),
    maxExpiry: formatExpiry(config.maxExpiryMs),
  };
}

export function editorSettingsOf(config: Config, caller: Caller): EditorSettings {
  const site = { ...siteSettings(config), notice: config.notice, footerLinks: config.footerLinks };
  if (caller.kind !== 'user') return editorSettings(site, null);
  const { username, defaultExpiry, defaultVisibility } = caller.user;
  const defaults = { expires: defaultExpiry, visibility: defaultVisibility };
  return editorSettings(site, { username, defaults });
}
