import { createToken, listTokens, revokeToken } from '@/lib/accounts/api-tokens';
import { requireUser, requireWriter } from '@/lib/callers/caller';
import { signInByPassword } from '@/lib/accounts/sign-in';
import { newToken } from '@/lib/infra/crypto/digest';
import { openPaste } from '@/lib/pastes/access';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { listOwnPastes } from '@/lib/pastes/owned-pastes';
import { invalidField } from '@/lib/shared/errors';
import type { Context } from '../../context';
import { inertHeaders } from '../../paste-headers';
import { withBody } from '../../read-body';
import { readSmallBody } from '../../read-json';
import { passwordOf } from '../../request-fields';
import { UNCACHED } from '../../responses';
import { group, route } from '../../route';
import { loadPayload, respondWith } from '../../send-bytes';
import { createSubmitted, FORM_OVERHEAD_BYTES, namingLimit, receiptHeaders } from '../submission';
import { submissionOf } from './codes';
import { bareText, callerOf, callerWithKey, type Form, pasteIdIn, readForm, refuse } from './form';
import { pasteElement, userElement } from './xml';

const PERCENT_INFLATION = 3;
const [DEFAULT_RESULTS, MAX_RESULTS] = [50, 1000];
const KEY_NAME = 'pastebin.com API';
/** Scripts log in on every run, and would soon use up an account's tokens. */
const KEYS_KEPT = 10;
/** With a token's prefix these make the 32 characters that some clients insist on. */
const KEY_CHARACTERS = 22;

const pasteKeyOf = (form: Form) => pasteIdIn(form.required('api_paste_key', 'the id of a paste'));

async function paste(context: Context, form: Form) {
  const submission = submissionOf(context.services.config, form);
  const created = await createSubmitted(context, await callerOf(context, form), submission);
  return bareText(created.url, 200, receiptHeaders(created));
}

async function list(context: Context, form: Form) {
  const { user } = requireUser(await callerWithKey(context, form));
  const limit = Number(form.text('api_results_limit') ?? DEFAULT_RESULTS);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_RESULTS) {
    throw invalidField('api_results_limit', `expected a number from 1 to ${MAX_RESULTS}.`);
  }
  const { items } = await listOwnPastes(context.services, user.id, { limit });
  return bareText(items.map(pasteElement).join('') || 'No pastes found.');
}

async function remove(context: Context, form: Form) {
  const caller = await callerWithKey(context, form);
  requireWriter(caller);
  await deletePaste(context.services, pasteKeyOf(form), null, caller);
  return bareText('Paste Removed');
}

async function userdetails(context: Context, form: Form) {
  const caller = requireUser(await callerWithKey(context, form));
  return bareText(userElement(context.services.config, caller));
}

const OPTIONS = new Map(Object.entries({ paste, list, delete: remove, userdetails }));

/** The caller's key is in the body, so anyone's is read to an account's limit. */
function post(context: Context): Promise<Response> {
  const limit = context.services.config.maxPasteBytes;
  return withBody(context, PERCENT_INFLATION * limit + FORM_OVERHEAD_BYTES, async (body) => {
    const form = await readForm(context, body);
    const act = OPTIONS.get(form.text('api_option') ?? '');
    if (act) return act(context, form);
    throw invalidField('api_option', `expected one of ${[...OPTIONS.keys()].join(', ')}.`);
  }).catch(namingLimit(limit));
}

async function logIn(context: Context): Promise<Response> {
  const { services } = context;
  const form = await readForm(context, await readSmallBody(context));
  const user = await signInByPassword(
    services,
    context.client,
    form.required('api_user_name', 'a username'),
    form.required('api_user_password', 'a password'),
  );
  const earlier = (await listTokens(services, user)).filter(({ name }) => name === KEY_NAME);
  await Promise.allSettled(
    earlier
      .slice(KEYS_KEPT - 1)
      .map(({ id }) => revokeToken(services, { kind: 'user', user, token: null }, id)),
  );
  // With - or _, the check for credentials could not tell so short a key from a name.
  const secret = newToken().replace(/[-_]/g, '').slice(0, KEY_CHARACTERS);
  const { token } = await createToken(services, user, { name: KEY_NAME, readOnly: false }, secret);
  return bareText(token);
}

/** It grants what a signed link would, and so never burns. */
async function showPaste(context: Context): Promise<Response> {
  const form = await readForm(context, await readSmallBody(context));
  if (form.text('api_option') !== 'show_paste') {
    throw invalidField('api_option', 'expected show_paste.');
  }
  const granted = await openPaste(context.services, pasteKeyOf(form), {
    want: 'raw-link',
    client: context.client,
    caller: await callerWithKey(context, form),
    password: passwordOf(context.request),
  });
  const headers = { ...UNCACHED, ...inertHeaders(granted, false) };
  return respondWith(context, await loadPayload(context, granted), headers);
}

/** The caller's key comes in the form, so each handler checks it. */
const FORM_POST = { method: 'POST', caller: 'unchecked' } as const;

export const pastebinRoutes = group(
  { label: 'api', protocol: { refuse } },
  route({ ...FORM_POST, path: '/api/api_post.php', label: 'create', handle: post }),
  route({ ...FORM_POST, path: '/api/api_login.php', label: 'account', handle: logIn }),
  route({
    ...FORM_POST,
    path: '/api/api_raw.php',
    label: 'raw',
    onlyReads: true,
    handle: showPaste,
  }),
);
