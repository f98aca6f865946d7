import type { PasteMetadata } from '../api/api-types';

/** Whom a paste is for. Its metadata has these members, so it can be passed as it is. */
export type Audience = Pick<
  PasteMetadata,
  'visibility' | 'burn' | 'passwordProtected' | 'encrypted' | 'accountRequired'
>;

export interface Allowed {
  /** Only someone who is signed in, or sends a token, can read it. */
  needsAccount: boolean;
  /** Whoever may read it needs no password and uses nothing up, so its title and size are no secret. */
  opensFreely: boolean;
  /** Its link alone gives its bytes, any number of times. An encrypted link holds its own key. */
  openedByLink: boolean;
  /** Its bytes and its page may be kept by a CDN, a browser's cache and Redis. */
  cacheable: boolean;
  /** Its title and first lines may go into its page, link previews, embeds and others' lists. */
  previewable: boolean;
  /** Its text may be kept on the author's device as a draft. */
  draftable: boolean;
  /** Its hash and the links in it may be sent to another company's scanner. */
  sentToOutsideScanners: boolean;
  /** Its link is no secret, so it may be short, listed, indexed and named by a fork. */
  listed: boolean;
}

/** What an audience allows. The server, the browser and the command all ask here. */
export function allowedFor(audience: Audience): Allowed {
  const { visibility, burn, passwordProtected, encrypted, accountRequired = false } = audience;
  const needsAccount = accountRequired || visibility === 'members' || visibility === 'private';
  const opensFreely = !burn && !passwordProtected;
  const openedByLink = opensFreely && !needsAccount;
  const isPlain = openedByLink && !encrypted;
  return {
    needsAccount,
    opensFreely,
    openedByLink,
    cacheable: openedByLink,
    previewable: isPlain,
    draftable: isPlain,
    sentToOutsideScanners: isPlain,
    listed: isPlain && visibility === 'public',
  };
}
