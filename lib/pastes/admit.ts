import type { Caller } from '@/lib/callers/caller';
import type { Client } from '@/lib/callers/client';
import { limitCreate } from '@/lib/callers/limits';
import { refuseBlockedHash, screenCreator } from '@/lib/callers/screen';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { allows } from './audience';
import type { FileFacts } from './body/manifest';
import type { Content } from './inspect-content';
import type { OwnedLink } from './queries/requests';
import { notForSenders, termsOfLink } from './requests/receive';
import type { PasteServices } from './services';
import { ownTerms, type Terms, termsOfVersion, tooLarge } from './terms';
import { inheritedFields, refuseOtherKey, startRevising } from './versions/revise';

/** Who is making a paste, and what they have chosen for it. */
export interface Maker {
  caller: Caller;
  client: Client;
  options: PasteOptions;
  password: string | null;
  /** For a new version. */
  deleteToken?: string | null;
  /** The request link that it is sent through. */
  link?: OwnedLink;
}

/** Throws if the paste cannot be made. A route calls it too, so that a refusal does not wait for the body. */
export function settleTerms(services: PasteServices, maker: Omit<Maker, 'client'>): Terms {
  const { caller, options, password, link } = maker;
  if (!link) return ownTerms(services, caller, options);
  if (password !== null) throw notForSenders('password');
  return termsOfLink(services, link, options);
}

/** What is known of the bytes. An upload's hash is not known until they have arrived. */
export type Inspected = Content &
  Pick<Paste, 'sha256'> & {
    /** If it has several. */
    files?: FileFacts[];
  };

interface Offer {
  size: number;
  /** In place of the caller's limit for a paste. */
  maxBytes?: number;
  /** Called only once the cheaper checks have passed. It may refuse the paste too. */
  inspect(terms: Terms): Promise<Inspected>;
}

export type Admitted = Awaited<ReturnType<typeof admit>>;

/** The checks that every new paste passes, however it is made. Gives its life and its row's fields. */
export async function admit(services: PasteServices, maker: Maker, offer: Offer) {
  const { caller, client, options, password, link } = maker;
  const usualTerms = settleTerms(services, maker);
  const revising = await startRevising(services, maker);
  const terms = revising ? termsOfVersion(services, caller, revising.newest) : usualTerms;
  const { size, maxBytes = terms.maxBytes } = offer;
  if (size > maxBytes) throw tooLarge(maxBytes);
  await limitCreate(services, client, caller);

  const { files = [], ...content } = await offer.inspect(terms);
  if (revising) refuseOtherKey(revising, content.keyCheck);
  const [{ held, creatorHash }] = await Promise.all([
    screenCreator(services, client, caller, link ? null : terms.ownerId),
    refuseBlockedHash(services, content.sha256),
    ...files.map(({ sha256, name }) => refuseBlockedHash(services, sha256, name)),
  ]);
  const parent = options.forkOf === undefined ? null : await services.cache.find(options.forkOf);
  const fields = {
    ...content,
    ownerId: terms.ownerId,
    visibility: terms.visibility,
    burn: options.burn,
    maxViews: options.maxViews ?? null,
    requestId: link?.id ?? null,
    title: options.title ?? options.fileName ?? null,
    fileName: options.fileName ?? null,
    forkOf: parent && allows(parent).listed ? parent.id : null,
    passwordHash: password === null || revising ? null : await services.passwords.hash(password),
    creatorHash,
    // An encrypted paste cannot be scanned, so there is nothing to wait for.
    held: held && !options.encrypted,
    ...(revising && inheritedFields(revising)),
  };
  return { lifeMs: terms.lifeMs, fields, revising };
}
