// Who may call a route. Each rule returns the caller or refuses, before any input is read.
import { creatorOfToken } from '@/lib/accounts/api-tokens';
import { actorOf } from '@/lib/callers/audit';
import { requireRole, requireUser } from '@/lib/callers/caller';
import { sameSecret } from '@/lib/infra/crypto/digest';
import { PastewellError } from '@/lib/shared/errors';
import { authenticate, bearerToken, callerOfHeader, creatorOf } from './authenticate';
import type { Context } from './context';
import { noSuchCall } from './problems';

interface Rule {
  identify(context: Context, onlyReads: boolean): unknown;
  /** What the API's description says of it. */
  token?: 'none' | 'optional' | 'required';
  sentence?: string;
}

/** `actor` is the name under which the audit record knows the caller. */
function withRole(role: 'moderator' | 'admin') {
  return async (context: Context, onlyReads: boolean) => {
    const caller = await authenticate(context, onlyReads);
    requireRole(caller, role);
    return { ...caller, actor: actorOf(caller) };
  };
}

const NO_TOKEN = { token: 'none', sentence: 'No API token is needed.' } as const;
const ACCOUNT_TOKEN = { token: 'required', sentence: 'Requires an API token.' } as const;

const CALLER_RULES = {
  /** Neither a token nor a cookie is looked at. */
  unchecked: { ...NO_TOKEN, identify: () => undefined },
  anyone: { token: 'optional', sentence: 'An API token is optional.', identify: authenticate },
  creator: {
    token: 'optional',
    sentence: 'An API token is optional, and may be create-only.',
    identify: (context: Context) => creatorOf(context),
  },
  'creator with an account': {
    token: 'required',
    sentence: 'Requires an API token, which may be create-only.',
    identify: async (context: Context) => requireUser(await creatorOf(context)),
  },
  /** The handler asks for the browser's session or for a password. */
  'session or password': { ...NO_TOKEN, identify: authenticate },
  account: {
    ...ACCOUNT_TOKEN,
    identify: async (context: Context, onlyReads: boolean) =>
      requireUser(await authenticate(context, onlyReads)),
  },
  'account, even by a read-only token': {
    ...ACCOUNT_TOKEN,
    identify: async (context: Context) => requireUser(await authenticate(context, true)),
  },
  moderator: {
    token: 'required',
    sentence: "Requires a moderator's or an admin's API token.",
    identify: withRole('moderator'),
  },
  admin: {
    token: 'required',
    sentence: "Requires an admin's API token.",
    identify: withRole('admin'),
  },
  /** Cookies never count, so any page may post to such a route. */
  'creator, without cookies': {
    identify: (context: Context) => creatorOf(context, callerOfHeader),
  },
  /** Never a cookie. The handler checks what the token may do. */
  'any token': {
    identify({ services, request }: Context) {
      if (request.headers.has('authorization'))
        return creatorOfToken(services, bearerToken(request));
      throw new PastewellError(
        'unauthenticated',
        `Send an API token as Authorization: Bearer TOKEN. Make one at ${services.config.siteUrl}/settings.`,
      );
    },
  },
  /** The metrics token needs no database, which may be the very thing that is down. */
  'monitor or admin': {
    async identify(context: Context) {
      const { metricsToken } = context.services.config;
      if (metricsToken === null || !sameSecret(bearerToken(context.request), metricsToken))
        requireRole(await authenticate(context, true), 'admin');
    },
  },
  /** The `pastewell` command, with the token that this process left in DATA_DIR. */
  command: {
    identify({ services, request }: Context) {
      const given = request.headers.get('authorization') ?? '';
      if (!sameSecret(given, `Bearer ${services.operatorToken}`)) noSuchCall();
    },
  },
} satisfies Record<string, Rule>;

export type CallerKind = keyof typeof CALLER_RULES;
export type CallerOf<Kind extends CallerKind> = Awaited<
  ReturnType<(typeof CALLER_RULES)[Kind]['identify']>
>;

export const ruleOf = (kind: CallerKind): Rule => CALLER_RULES[kind];
