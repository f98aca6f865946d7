// Next renders no page for a POST, and a redirect could not carry the text. So this one is written
// here, and holds the form again just as it was sent.
// Prettier would reformat a template tagged `html`, and space matters inside a textarea.
import { html as markup, raw } from 'hono/html';
import type { Config } from '@/lib/infra/config/config';
import type { Problem } from '@/lib/shared/api/api-types';
import { formatExpiry, parseExpiry } from '@/lib/shared/units/duration';
import { expiryChoices, shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { VIEWS_RANGE } from '@/lib/shared/paste/typed-views';
import { visibilityChoices } from '@/lib/shared/paste/visibility-choices';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { THEME_SCRIPT } from '@/lib/shared/pages/theme';
import { logoTags } from '../logo-head';
import { newNonce, pageSecurityHeaders } from '../page-security';
import { problemHeaders } from '../problems';
import { UNCACHED } from '../responses';
import { authorIn } from './author';

const STYLE = raw(`
  :root { color-scheme: light dark; accent-color: light-dark(#0f766e, #4fd1bf) }
  [data-theme=light] { color-scheme: light }
  [data-theme=dark] { color-scheme: dark }
  * { box-sizing: border-box }
  body { margin: 0; font: 14px/1.45 system-ui, sans-serif;
    background: light-dark(#fdfdfc, #131517); color: light-dark(#1d1f21, #e4e6e8) }
  header { display: flex; height: 3rem; padding: 0 .75rem;
    border-bottom: 1px solid light-dark(#e2e2de, #2b3035); background: light-dark(#f6f6f4, #191c1f) }
  header a { display: flex; gap: .5rem; align-items: center; color: inherit; font-weight: 600;
    text-decoration: none }
  .site-mark { display: flex; height: 24px }
  main { max-width: 56rem; margin: auto; padding: 1.5rem 1rem }
  h1 { margin: 0; font-size: 1.25rem }
  a { color: light-dark(#0f766e, #4fd1bf) }
  [role=alert] { padding: .5rem .75rem; border-radius: 6px;
    background: light-dark(#fdeeec, #361c1a); color: light-dark(#b42318, #ff8d82) }
  [role=alert]::first-letter { text-transform: uppercase }
  form { display: flex; flex-wrap: wrap; gap: .75rem; align-items: end }
  form p { flex-basis: 100%; margin: 0 }
  label { display: grid; flex: 1 1 20rem; gap: .25rem }
  label.tick { display: flex; flex-basis: 12rem; align-items: center; min-height: 2rem }
  textarea, select, button, input:not([type=checkbox]) { width: 100%; min-height: 2rem;
    padding: .25rem .5rem; border: 1px solid #80858a; border-radius: 6px; font: inherit;
    background: light-dark(#fff, #202428); color: inherit }
  textarea { height: 40vh; font: 13px/20px ui-monospace, Menlo, Consolas, monospace }
  @media (pointer: coarse) { select, button, label.tick, input:not([type=checkbox]) { min-height: 2.75rem } }
  button { width: auto; padding-inline: 1rem; border: 0; font-weight: 500; cursor: pointer;
    background: light-dark(#0f766e, #4fd1bf); color: light-dark(#fff, #06211e) }
`);

function select(name: string, choices: { value: string; label: string }[], chosen: string) {
  const options = choices.map(
    ({ value, label }) =>
      markup`<option value="${value}"${value === chosen && ' selected'}>${label}</option>`,
  );
  return markup`<select name="${name}">${options}</select>`;
}

const LEAKS_NAMED = 10;

/** The API's own sentence tells a program which option to send. */
function explanation({ detail, warnings }: Problem): string {
  if (!warnings) return detail;
  const named = warnings.slice(0, LEAKS_NAMED).map(describeWarning);
  if (warnings.length > LEAKS_NAMED) named.push('and more');
  return `This public paste seems to contain a credential: ${named.join(', ')}. Remove it, change the visibility, or tick “Publish it all the same”.`;
}

/** For a form that was opened by someone other than `author`, who is signed in now. */
function otherWaysToSave({ anonymousPastes }: Config, author: string) {
  if (author !== '')
    return markup`<button name="author" value="${author}">Save as ${author}</button>`;
  return markup`${anonymousPastes && markup`<button name="author" value="">Save without an account</button>`}
    <p><a href="/signin?next=/dashboard" target="_blank">Sign in in a new tab</a>, and then press Save.</p>`;
}

function formAgain(config: Config, problem: Problem, fields: URLSearchParams, author: string) {
  const named = authorIn(fields) ?? author;
  const sent = (name: string) => fields.get(name) ?? '';
  // An account may have sent an expiry of its own, Members or Private. None may quietly become another.
  const maxExpiry = formatExpiry(config.maxExpiryMs);
  const expires =
    'ms' in parseExpiry(sent('expires'))
      ? shorterExpiry(sent('expires'), maxExpiry)
      : formatExpiry(config.defaultExpiryMs);
  const expiries = expiryChoices({ defaultExpiry: expires, maxExpiry });
  const visibilities = visibilityChoices(config).filter(
    ({ value, isForAccounts }) => !isForAccounts || author !== '' || value === sent('visibility'),
  );
  // A password is never sent back. It is required again, or the paste would go out without one.
  const hadPassword = sent('password').trim() !== '';
  const allowsSecrets = sent('allowSecrets') === 'true';
  const goOn =
    (allowsSecrets || problem.code === 'secret_detected') &&
    markup`<label class="tick">
      <input type="checkbox" name="allowSecrets" value="true"${allowsSecrets && ' checked'}>
      Publish it all the same
    </label>`;

  // A browser drops one line break after <textarea>, so one is there for it to drop.
  return markup`<form method="post" action="/new">
    <textarea name="text" aria-label="Paste text" spellcheck="false" required>\n${sent('text')}</textarea>
    <input type="hidden" name="formKey" value="${sent('formKey')}">
    <input type="hidden" name="author" value="${named}">
    <input type="hidden" name="syntax" value="${sent('syntax')}">
    <label>Title <input name="title" value="${sent('title')}"></label>
    <label>Expiry ${select('expires', expiries, expires)}</label>
    <label>Visibility ${select('visibility', visibilities, sent('visibility'))}</label>
    <label>Password${hadPassword && ' (type it again)'}
      <input type="password" name="password" autocomplete="new-password"${hadPassword && ' required'}>
    </label>
    <label class="tick">
      <input type="checkbox" name="burn" value="true"${sent('burn') === 'true' && ' checked'}>
      Burn after reading
    </label>
    <label>View limit (${VIEWS_RANGE}, optional)
      <input name="maxViews" inputmode="numeric" value="${sent('maxViews')}">
    </label>
    ${goOn}
    <button>Save</button>
    ${named !== author && otherWaysToSave(config, author)}
  </form>`;
}

/** `fields` is null when the form was not read, and there is no text to give back. */
export function refusalPage(
  config: Config,
  problem: Problem,
  fields: URLSearchParams | null,
  author: string,
): Response {
  const nonce = newNonce();
  const rest = fields
    ? formAgain(config, problem, fields, author)
    : markup`<p>Your browser’s Back button should bring back what you typed.</p>`;
  const page = markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Not saved · ${config.siteName}</title>
  ${raw(logoTags(config.logo, nonce))}
  <style nonce="${nonce}">${STYLE}</style>
  <script nonce="${nonce}">${raw(THEME_SCRIPT)}</script>
</head>
<body>
<header><a href="${config.siteUrl}/"><span class="site-mark"><img src="/icon.svg" alt="" width="24" height="24"></span><span>${config.siteName}</span></a></header>
<main>
  <h1>Not saved</h1>
  <p role="alert">${explanation(problem)}</p>
  ${rest}
  <p><a href="${config.siteUrl}/">Start a new paste</a></p>
</main></body>
</html>`;
  return new Response(String(page), {
    status: problem.status,
    headers: {
      ...UNCACHED,
      ...problemHeaders(problem),
      ...pageSecurityHeaders(config, nonce),
      'Content-Type': 'text/html; charset=utf-8',
    },
  });
}
