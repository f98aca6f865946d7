// The three calls of GitHub's web flow, at the addresses that an Enterprise server has them.
import { createHash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback';

const [ID, SECRET] = ['pastewell', 'asecretthatonlytestsuse'];

export async function startGitHub() {
  const { url, handle, stop } = await listenOnLoopback();
  const [codes, tokens, requests] = [new Map(), new Map(), []];
  let next = {};

  async function authorize(query) {
    const { user, meanwhile } = next;
    await meanwhile?.();
    const code = randomUUID();
    codes.set(code, { user, challenge: query.get('code_challenge') });
    const back = new URLSearchParams({ code, state: query.get('state') });
    return [302, {}, { Location: `${query.get('redirect_uri')}?${back}` }];
  }

  async function exchange(request) {
    const form = new URLSearchParams(await text(request));
    const grant = codes.get(form.get('code'));
    codes.delete(form.get('code'));
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const known = request.headers.authorization === `Basic ${btoa(`${ID}:${SECRET}`)}`;
    if (!known) return [200, { error: 'incorrect_client_credentials' }];
    if (grant?.challenge !== proof) return [200, { error: 'bad_verification_code' }];
    const token = randomUUID();
    tokens.set(`Bearer ${token}`, grant.user);
    return [200, { access_token: token, token_type: 'bearer', scope: '' }];
  }

  function answer(request) {
    const { pathname, searchParams } = new URL(request.url, url);
    requests.push({ pathname, scope: searchParams.get('scope') });
    if (pathname === '/login/oauth/authorize') return authorize(searchParams);
    if (pathname === '/login/oauth/access_token') return exchange(request);
    if (pathname !== '/api/v3/user') return [404, { message: 'Not Found' }];
    const user = tokens.get(request.headers.authorization);
    return user ? [200, user] : [403, { message: 'API rate limit exceeded' }];
  }

  handle(async (request, response) => {
    const [status, body, headers] = await answer(request);
    response.writeHead(status, { 'Content-Type': 'application/json', ...headers });
    response.end(JSON.stringify(body));
  });

  return {
    stop,
    requests,
    env: { GITHUB_URL: url, GITHUB_CLIENT_ID: ID, GITHUB_CLIENT_SECRET: SECRET },
    /** With no user, the API refuses to say who it was. `meanwhile` runs while they are here. */
    willLogIn(user, meanwhile) {
      next = { user, meanwhile };
    },
  };
}
