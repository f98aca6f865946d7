// The callers of matrix.txt, and what its $names stand for.
import { accountsOf, answer, newName, PASSWORD, putFile } from '../support/accounts';
import { ADMIN } from '../support/client';

/** The text and the title of the owner's private pastes. */
export const PRIVATE_WORDS = 'for-the-owner-alone';

/** Those of a members' paste, and on a closed site of every other paste too. */
export const MEMBERS_WORDS = 'for-members-alone';

/** Each gives its caller's headers. They are in the order of the table's columns. */
export const CALLERS = {
  anonymous: () => ({}),
  stranger: async (cast) => (await cast.newAccount()).headers,
  owner: async (cast) => (await cast.owner()).headers,
  cookie: async (cast) => cast.signIn(await cast.owner()),
  crossSite: async (cast) => ({ ...(await cast.headersOf('cookie')), Origin: 'https://else.test' }),
  readOnly: async (cast) => (await cast.ownersToken({ readOnly: true })).headers,
  createOnly: async (cast) => (await cast.ownersToken({ createOnly: true })).headers,
  async revoked(cast) {
    const { id, headers } = await cast.ownersToken();
    await answer(cast.client.api('DELETE', `tokens/${id}`, headers), 204);
    return headers;
  },
  async banned(cast) {
    const account = await cast.newAccount();
    await cast.changeUser(account, { banned: true });
    return account.headers;
  },
  moderator: async (cast) => (await cast.newAccount({ role: 'moderator' })).headers,
  admin: async (cast) => (await cast.newAccount({ role: 'admin' })).headers,
  operator: () => ADMIN,
};

async function takenDown({ client, newAccount }) {
  const { id } = await client.create('text', {}, (await newAccount()).headers);
  await answer(client.api('POST', `admin/pastes/${id}/takedown`, ADMIN, { reason: 'Spam' }), 204);
  return id;
}

async function ownersFiles(cast, visibility, content) {
  const fields = { visibility, files: ['a.txt', 'b.txt'].map((name) => ({ name, content })) };
  const headers = await cast.headersOf('owner');
  return (await answer(cast.client.api('POST', 'pastes/json', headers, fields), 201)).id;
}

export const FIXTURES = {
  content: (cast) => cast.server.contentUrl,
  site: (cast) => cast.server.siteUrl,
  owner: async (cast) => (await cast.owner()).username,
  password: () => PASSWORD,
  newName,
  /** The caller's own token, if they have one. */
  key: async (cast, caller) => (await cast.headersOf(caller)).Authorization?.slice(7) ?? '',
  tokenId: async (cast) => (await cast.ownersToken()).id,
  public: (cast) => cast.ownersPaste(cast.words, { visibility: 'public', title: cast.words }),
  burn: (cast) => cast.ownersPaste(cast.words, { burn: 'true' }),
  /** One paste, with a view for each caller. */
  limited: (cast) => (cast.limited ??= cast.ownersPaste(cast.words, { maxViews: '50' })),
  members: (cast) =>
    (cast.members ??= cast.ownersPaste(MEMBERS_WORDS, {
      visibility: 'members',
      title: MEMBERS_WORDS,
    })),
  membersFiles: (cast) => (cast.membersFiles ??= ownersFiles(cast, 'members', MEMBERS_WORDS)),
  request: (cast) => (cast.request ??= FIXTURES.newRequest(cast)),
  async newRequest(cast) {
    const fields = { title: 'A log', maxUses: 100 };
    return (
      await answer(cast.client.api('POST', 'requests', await cast.headersOf('owner'), fields), 201)
    ).id;
  },
  private: (cast) =>
    cast.ownersPaste(PRIVATE_WORDS, { visibility: 'private', title: PRIVATE_WORDS }),
  publicFiles: (cast) => (cast.publicFiles ??= ownersFiles(cast, 'public', cast.words)),
  privateFiles: (cast) => (cast.privateFiles ??= ownersFiles(cast, 'private', PRIVATE_WORDS)),
  async live(cast) {
    const path = `streams?visibility=private&title=${PRIVATE_WORDS}`;
    return (await answer(cast.client.api('POST', path, await cast.headersOf('owner')), 201)).id;
  },
  hash: () => 'f'.repeat(64),
  /** One private paste, for requests that leave it as it is. */
  secluded: (cast) => (cast.secluded ??= FIXTURES.private(cast)),
  /** One paste, of an account of its own, since a takedown holds its creator's next pastes. */
  takenDown: (cast) => (cast.takenDown ??= takenDown(cast)),
  async signed(cast) {
    const paste = { id: await FIXTURES.private(cast) };
    const { url } = await answer(cast.client.rawLink(paste, await cast.headersOf('owner')));
    return url.split('/signed/')[1];
  },
  /** An upload that lacks only its completion. */
  async staged(cast) {
    const file = await cast.reserve(await cast.headersOf('owner'), { size: 4 });
    await putFile(file, 'text');
    return file.id;
  },
};

/** Makes each caller when first asked for, since every account costs two password hashes. */
export function newCast({ server, client, isClosed }) {
  const made = {};
  const cast = {
    server,
    client,
    words: isClosed ? MEMBERS_WORDS : 'text',
    ...accountsOf({ server, client }),
    owner: () => (made.account ??= cast.newAccount()),
    headersOf: (caller) => (made[caller] ??= CALLERS[caller](cast)),
    ownersToken: async (options) => cast.newToken(await cast.owner(), options),
    ownersPaste: async (text, options) =>
      (await client.create(text, options, await cast.headersOf('owner'))).id,
  };
  return cast;
}
