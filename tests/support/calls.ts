// The app's own routes, called in this process, from any address and on the test's clock.
import { createToken } from '@/lib/accounts/api-tokens';
import { signUp } from '@/lib/accounts/sign-up';
import { respond } from '@/lib/http/respond';
import { findRoute } from '@/lib/http/table';
import { parseConfig } from '@/lib/infra/config/config';
import { shareServices } from '@/lib/services';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { answer, bearer, newName, PASSWORD } from './accounts';
import { ADMIN } from './client';
import { checkAgainstDocument } from './openapi';
import { ADMIN_TOKEN } from './server';

/** `app` is from `inProcessApp`. */
export function callsOn(app) {
  /** `from` is the client's address, and `route` is for netcat, which has no URL. */
  async function send(method, address, { headers, body, from = '192.0.2.1', route } = {}) {
    const url = new URL(address, app.services.config.siteUrl);
    const match = route ? { route } : findRoute({ method, path: url.pathname });
    shareServices(app.services);
    const request = new Request(url, {
      method,
      body,
      duplex: 'half',
      headers: { host: url.host, ...headers },
    });
    const response = await respond(match, request, {
      client: { address: from },
      canSendGzip: false,
    });

    const bytes = Buffer.from(await response.arrayBuffer());
    const reply = {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      bytes,
      text: `${bytes}`,
    };
    if (/json\b/.test(reply.headers['content-type'])) reply.json = JSON.parse(reply.text);
    return url.search.includes('jsonl') ? reply : checkAgainstDocument(method, url.pathname, reply);
  }

  const api = (method, path, fields, more) =>
    send(method, `/api/v1/${path}`, { body: JSON.stringify(fields), ...more });
  const admin = (method, path, fields) => api(method, `admin/${path}`, fields, { headers: ADMIN });
  const post = (body, query = '', more) =>
    send('POST', `/api/v1/pastes?${query}`, { body, ...more });
  const raw = ({ rawUrl }, more) => send('GET', rawUrl, more);
  const rule = ({ id }, action, fields) => admin('POST', `pastes/${id}/${action}`, fields);

  return {
    send,
    api,
    admin,
    post,
    raw,
    rule,
    create: (...args) => answer(post(...args), 201),
    statusOf: async (paste, more) => (await raw(paste, more)).status,
    reveal: ({ id }, more) => api('POST', `pastes/${id}/reveal`, undefined, more),
    report: ({ id }, more, fields = { reason: 'spam' }) =>
      api('POST', `pastes/${id}/reports`, fields, more),
    takeDown: (paste, more) => answer(rule(paste, 'takedown', { reason: 'Spam', ...more }), 204),
    queue: async () => (await answer(admin('GET', 'queue'))).items,
    timeline: async ({ id }) => (await answer(admin('GET', `pastes/${id}/audit`))).items,

    /** Restarts with these settings. */
    configure(env, more) {
      app.restart({ config: parseConfig({ ADMIN_TOKEN, RATE_LIMITS: 'off', ...env }), ...more });
    },

    async newAccount(role) {
      const user = await signUp(
        app.services,
        { kind: 'operator' },
        { username: newName(), password: PASSWORD },
      );
      if (role) await answer(admin('PATCH', `users/${user.username}`, { role }));
      const { token } = await createToken(app.services, user, { name: 'a', readOnly: false });
      return { username: user.username, headers: bearer(token) };
    },

    /** Gives the reply to its completion, with the reservation as `file`. */
    async upload({ headers }, body) {
      const file = await answer(api('POST', 'uploads', { size: body.length }, { headers }), 201);
      await answer(send('PUT', file.uploadUrl, { body }));
      return {
        ...(await api('POST', `uploads/${file.id}/complete`, undefined, { headers })),
        file,
      };
    },

    /** Runs what is due, and whatever that makes due. */
    async runJobs() {
      const relay = new OutboxRelay(app.services);
      const due = { where: { runAt: { lte: new Date(app.time) } } };
      while (await app.prisma.outboxEvent.count(due)) {
        await relay.startDue();
        await relay.idle();
      }
    },
  };
}
