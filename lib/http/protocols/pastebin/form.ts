// What pastebin.com's three endpoints share: a form in, bare text out, and 422 for every refusal.
import { callerOfToken, creatorOfToken } from '@/lib/accounts/api-tokens';
import { ANONYMOUS, type Caller } from '@/lib/callers/caller';
import { invalidField } from '@/lib/shared/errors';
import { shownName } from '@/lib/shared/api/parse-fields';
import type { Context } from '../../context';
import type { Protocol } from '../../protocol';
import { type HeaderMap, PLAIN_TEXT } from '../../responses';
import { type Field, isMultipart, readMultipart, readUrlEncoded, textOf } from '../form-fields';

/** Its field for each of the API's options. */
export const OPTION_FIELDS = {
  title: 'api_paste_name',
  syntax: 'api_paste_format',
  visibility: 'api_paste_private',
  expires: 'api_paste_expire_date',
};

/** No line break follows, since clients take the whole body for the link or the key. */
export function bareText(text: string, status = 200, headers: HeaderMap = {}): Response {
  return new Response(text, { status, headers: { ...PLAIN_TEXT, ...headers } });
}

export const refuse: Protocol['refuse'] = ({ code, field = '', detail }, headers) => {
  const theirs = new Map(Object.entries(OPTION_FIELDS)).get(field) ?? field;
  const reason =
    code === 'invalid_request' && detail.startsWith(`${field}: `)
      ? `invalid ${theirs}${detail.slice(field.length)}`
      : detail;
  return bareText(`Bad API request, ${reason}`, 422, headers);
};

export class Form {
  private readonly fields = new Map<string, Field>();

  /** Empty fields count as absent. */
  constructor(fields: Field[]) {
    for (const field of fields.filter(({ bytes }) => bytes.length > 0)) {
      if (this.fields.has(field.name)) {
        throw invalidField(shownName(field.name, 'body'), 'expected one value, not two.');
      }
      this.fields.set(field.name, field);
    }
  }

  bytes(name: string): Uint8Array<ArrayBuffer> | undefined {
    return this.fields.get(name)?.bytes;
  }

  text(name: string): string | undefined {
    const field = this.fields.get(name);
    return field && textOf(field);
  }

  required(name: string, what: string): string {
    const text = this.text(name);
    if (text === undefined) throw invalidField(name, `expected ${what}.`);
    return text;
  }
}

/** PHP takes either kind of form, so clients send both. */
export async function readForm({ request }: Context, body: Uint8Array<ArrayBuffer>) {
  return new Form(isMultipart(request) ? await readMultipart(request, body) : readUrlEncoded(body));
}

/** Clients strip only pastebin.com's own address from a new paste's link, and call the rest its key. */
export const pasteIdIn = (key: string) => key.slice(key.lastIndexOf('/') + 1).trim();

/** A user key is an API token. */
export async function callerOf({ services }: Context, form: Form): Promise<Caller> {
  const key = form.text('api_user_key');
  return key === undefined ? ANONYMOUS : creatorOfToken(services, key.trim());
}

export function callerWithKey({ services }: Context, form: Form): Promise<Caller> {
  const key = form.required('api_user_key', 'an API token, or the key that api_login.php gives');
  return callerOfToken(services, key.trim());
}
