import type { Caller } from '@/lib/callers/caller';
import type { Client } from '@/lib/callers/client';
import { limitCreate } from '@/lib/callers/limits';
import { refuseBlockedHash, screenCreator } from '@/lib/callers/screen';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { allows } from './audience';
import type { Content } from './inspect-content';
import type { PasteServices } from './services';
import { settleTerms, type Terms, tooLarge } from './terms';

/** Who is making a paste, and what they have chosen for it. */
export interface Maker {
  caller: Caller;
  client: Client;
  options: PasteOptions;
  password: string | null;
}

/** What is known of the bytes. An upload's hash is not known until they have arrived. */
type Inspected = Content & Pick<Paste, 'sha256'>;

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
  const { caller, client, options, password } = maker;
  const terms = settleTerms(services, caller, options);
  const { size, maxBytes = terms.maxBytes } = offer;
  if (size > maxBytes) throw tooLarge(maxBytes);
  await limitCreate(services, client, caller);

  const content = await offer.inspect(terms);
  const [{ held, creatorHash }] = await Promise.all([
    screenCreator(services, client, caller),
    content.sha256 !== null && refuseBlockedHash(services, content.sha256),
  ]);
  const parent = options.forkOf === undefined ? null : await services.cache.find(options.forkOf);
  const fields = {
    ...content,
    ownerId: terms.ownerId,
    visibility: terms.visibility,
    burn: options.burn,
    title: options.title ?? options.fileName ?? null,
    fileName: options.fileName ?? null,
    forkOf: parent && allows(parent).listed ? parent.id : null,
    passwordHash: password === null ? null : await services.passwords.hash(password),
    creatorHash,
    // An encrypted paste cannot be scanned, so there is nothing to wait for.
    held: held && !options.encrypted,
  };
  return { lifeMs: terms.lifeMs, fields };
}
