// What a name says about the value under it.

/** One of these is in every telling name. */
export const NAME_CLUE =
  'key|token|secret|pass|pwd|_pw|psk|auth|cred|bearer|sess|cookie|sid|sig|_pat|salt|dockerconfigjson|identified';

/**
 * A password may be short and hold any symbol. Things other than secrets go under a vague name too,
 * so a hash or an id there does not count.
 */
export type Telling = 'password' | 'secret' | 'vague';

const anyOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

const PASSWORD =
  anyOf(String.raw`\w*pass(?:word|wd|phrase|code)s? (?:db|require|ssh|store|key|smtp)?pass
  pwd pw psk identified`);
const SECRET =
  anyOf(String.raw`\w*(?:secret|token)s? credentials? creds? (?:master|o)?auth authorization
  bearer pat dockerconfigjson \w*sess(?:ion)?id`);
const VAGUE = anyOf('session cookie sid sig signature salt');
const KEY = /^(\w*)keys?$/;

/** Before `key`. These count across a space too, as in "API key". */
const SECRET_KEY =
  anyOf(`api access secret private priv auth signing master encryption license licence
  app application account shared preshared subscription admin service client consumer session`);
/** Before `key` or `token`. */
const HARMLESS_KIND =
  anyOf(`public pub publishable site cache primary foreign partition sort range row
  object s3 idempotency dedup routing lock host gpg pgp socket websocket hot short page next prev continuation
  pagination sync cancellation change lease request csrf xsrf verification react node item`);
/** After the telling word, these make the value something that only describes the secret. */
const HARMLESS_ENDING =
  anyOf(String.raw`ids? uuid guid uid names? files? filename path dir url uri endpoint
  host arn ref type kind hash sha\d* md digest checksum fingerprint thumbprint version length size count
  expir\w+ at time ttl prefix suffix pattern regexp? chars characters alphabet format label field header
  address contract mint user username alg algorithm method provider error code etag commit public`);
/** After `key` or a vague word, only these leave it telling. */
const NEUTRAL_ENDING =
  anyOf(String.raw`\d+ value data base b hex string prod production live dev staging
  test old new`);

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase());
}

function tellingOfKey(kind: string | undefined, wordBefore = ''): Telling | null {
  if (HARMLESS_KIND.test(kind ?? wordBefore)) return null;
  return kind !== undefined || SECRET_KEY.test(wordBefore) ? 'secret' : 'vague';
}

/** `before` is the word before the name, if a space is all that parts them. */
export function tellingOf(name: string, before = ''): Telling | null {
  const words = wordsOf(name);
  const wordBefore = before === '' ? undefined : wordsOf(before).at(-1);
  let isLast = true;
  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    if (PASSWORD.test(word)) return 'password';
    if (SECRET.test(word)) {
      const isHarmless =
        word.startsWith('token') && HARMLESS_KIND.test(words.at(-1) ?? wordBefore ?? '');
      return isHarmless || (!isLast && word.includes('auth')) ? null : 'secret';
    }
    const key = KEY.exec(word);
    const kind = key?.[1] || words.at(-1);
    if (key && (isLast || SECRET_KEY.test(kind ?? ''))) return tellingOfKey(kind, wordBefore);
    // Rails names its cookie `_app_session`.
    if (isLast && word === 'session' && name.startsWith('_')) return 'secret';
    if (isLast && VAGUE.test(word)) return 'vague';
    // Vault's AppRole calls its password a secret id.
    if (HARMLESS_ENDING.test(word) && !(word === 'id' && words.at(-1) === 'secret')) return null;
    isLast &&= NEUTRAL_ENDING.test(word);
  }
  return null;
}

/** Secrets with no prefix of their own. Only a name and a value that both fit make one certain. */
// prettier-ignore
const NAMED_FORMATS: [kind: string, name: RegExp, value: RegExp, certainty?: 'likely'][] = [
  ['AWS secret key', /secret.?access.?key|(?:aws|s3).*secret/i, /^[A-Za-z0-9+/]{40}$/],
  ['Azure storage key', /account.?key/i, /^[A-Za-z0-9+/]{86}==$/],
  ['AWS session token', /(?:session|security).?token/i, /^[A-Za-z0-9+/%=]{200,}$/, 'likely'],
  ['Cloudflare token', /cloudflare|\bcf_/i, /^[\w-]{37,40}$/, 'likely'],
  ['Datadog key', /datadog|\bdd[_-]/i, /^[a-z0-9]{32,40}$/, 'likely'],
  ['Heroku key', /heroku/i, /^[a-f0-9-]{36}$/, 'likely'],
  ['Twilio key', /twilio/i, /^[A-Za-z0-9]{32}$/, 'likely'],
  ['Authorization header', /authorization|bearer/i, /./, 'likely'],
  ['Session cookie', /cookie|sess(?:ion)?(?:id)?$|\bsid$/i, /./, 'likely'],
  ['Password', /pass|pwd|identified/i, /./, 'likely'],
];

export function kindOf(name: string, value: string): { kind: string; likely?: true } {
  // Some encoders of JSON escape each slash.
  const plain = value.includes('\\') ? value.replaceAll('\\/', '/') : value;
  const format = NAMED_FORMATS.find((row) => row[1].test(name) && row[2].test(plain));
  const [kind, , , likely] = format ?? ['Secret value', null, null, 'likely'];
  return likely ? { kind, likely: true } : { kind };
}
