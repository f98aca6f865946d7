import type { Account } from '../api/account-types';
import type { Visibility } from '../api/api-types';
import type { OpenRequest } from '../api/requests';
import type { PasteFile } from '../files/zip';
import { shorterExpiry } from '../paste/expiry-choices';
import type { FooterLink } from './footer-link';

/** What the editor needs to know of the site that it is on. It is the same for everyone. */
export interface SiteSettings {
  siteName: string;
  /** The origin of raw links. */
  contentUrl: string;
  anonymousPastes: boolean;
  anonymousReads: boolean;
  encryptedPastes: boolean;
  /** An email or a URL. */
  abuseContact: string | null;
  termsUrl: string | null;
  maxAnonymousBytes: number;
  maxPasteBytes: number;
  maxFileBytes: number;
  /** Spelt as the API's `expires` is: `30d` or `never`. */
  defaultExpiry: string;
  maxExpiry: string;
}

export interface EditorSettings extends SiteSettings {
  /** The request link that the paste is sent through, if it is for someone else. */
  request?: OpenRequest;
  /** Null for someone who is not signed in. */
  username: string | null;
  maxBytes: number;
  defaultVisibility: Visibility;
  /** Only the front page has these two, so that no paste's page carries them. */
  notice?: string;
  footerLinks?: FooterLink[];
}

export type Author = Pick<Account, 'username' | 'defaults'>;

export function editorSettings(site: SiteSettings, author: Author | null): EditorSettings {
  return {
    ...site,
    username: author?.username ?? null,
    maxBytes: author ? site.maxPasteBytes : site.maxAnonymousBytes,
    // The site's limit may have been lowered since the author chose.
    defaultExpiry: shorterExpiry(author?.defaults.expires ?? site.defaultExpiry, site.maxExpiry),
    defaultVisibility: author?.defaults.visibility ?? 'unlisted',
  };
}

/** The link sets every limit, whoever its sender is signed in as. */
export function senderSettings(site: SiteSettings, request: OpenRequest): EditorSettings {
  const { maxBytes, keptFor } = request;
  return {
    ...site,
    request,
    username: null,
    maxBytes,
    maxFileBytes: maxBytes,
    defaultExpiry: keptFor,
    maxExpiry: keptFor,
    defaultVisibility: 'private',
  };
}

/** What makes a save the next version of a paste, with the same audience and expiry. */
export interface Editing {
  firstId: string;
  /** The version that the save replaces. If it is not the one being edited, that one is restored. */
  latestId: string;
  /** Of the version being edited. */
  revision: number;
  /** As it was saved, which the reader may since have changed. */
  syntax: string | undefined;
  key: string | null;
}

/** A paste that the editor starts from. It is whole: a fork never begins with part of one. */
export interface ForkSource {
  id: string;
  bytes: Uint8Array<ArrayBuffer>;
  charset: string;
  /** In place of `bytes`, with the name of the one to start at. */
  files?: PasteFile[];
  shown?: string;
  title: string | null;
  syntax: string | null;
  /** How long it was given to live, spelt as `expires` is. */
  life: string;
  encrypted: boolean;
  visibility: Visibility;
  /** Its link alone did not open it, so its text must not be kept as a draft. */
  wasProtected: boolean;
  /** It had a password or a view limit. */
  wasLocked: boolean;
  /** Opening it used a view, perhaps the last, so leaving may lose it even if it is not edited. */
  isOnlyCopy: boolean;
  editing?: Editing;
}
