export const PRIVATE_KEY = 'Private key';
export const URL_PASSWORD = 'Password in a URL';

/**
 * Each has one group, around the secret, and the match ends with it. Every repeat is bounded, and
 * one that can fail stops at a character of its own prefix, which keeps the search linear.
 */
export const TOKENS: [kind: string, format: RegExp][] = [
  ['AWS access key', /(A[KS]IA[A-Z0-9]{16})/],
  [
    'AWS secret key',
    /(?:secret_access_key|SECRET_ACCESS_KEY|[sS]ecretAccessKey)["' \t]{0,20}[:=]["' \t]{0,20}([A-Za-z0-9+/]{40})/,
  ],
  ['Azure storage key', /AccountKey=([A-Za-z0-9+/]{86}==)/],
  ['GitHub token', /(gh[pousr]_[A-Za-z0-9]{36,251}|github_pat_\w{82})/],
  ['GitLab token', /(gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20}[\w-]{0,300}(?:\.\w{2}\.\w{9})?)/],
  ['Slack token', /(x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{24}[A-Za-z0-9-]{0,250})/],
  ['Slack webhook', /hooks\.slack\.com\/services\/(T\w{8,12}\/B\w{8,12}\/[A-Za-z0-9]{24})/],
  ['Discord webhook', /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/([\w-]{60,80})/],
  ['Stripe key', /([sr]k_live_[A-Za-z0-9]{24,247})/],
  ['Webhook signing secret', /(whsec_[A-Za-z0-9+/]{32,88})/],
  ['Google API key', /(AIza[\w-]{35})/],
  ['Google OAuth secret', /(GOCSPX-[\w-]{28})/],
  ['Google access token', /(ya29\.(?:c\.)?[\w-]{60}[\w-]{0,2000})/],
  ['Anthropic API key', /(sk-ant-[a-z]{3,5}\d\d-[\w-]{80}[\w-]{0,120})/],
  [
    'OpenAI API key',
    /(sk-(?:proj|svcacct|admin)-[\w-]{40}[\w-]{0,220}|sk-[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20})/,
  ],
  ['Hugging Face token', /(hf_[A-Za-z0-9]{34})/],
  ['Groq API key', /(gsk_[A-Za-z0-9]{52})/],
  ['npm token', /(npm_[A-Za-z0-9]{36})/],
  ['PyPI token', /(pypi-AgE[\w-]{50}[\w-]{0,1000})/],
  ['RubyGems key', /(rubygems_[a-f0-9]{48})/],
  ['Docker Hub token', /(dckr_[po]at_[\w-]{27,36})/],
  ['SendGrid key', /(SG\.[\w-]{22}\.[\w-]{43})/],
  ['Shopify token', /(shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32})/],
  ['DigitalOcean token', /(do[opr]_v1_[a-f0-9]{64})/],
  ['Vault token', /(hv[sb]\.[\w-]{24}[\w-]{0,500})/],
  ['Tailscale key', /(tskey-[a-z]{3,8}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,64})/],
  ['age secret key', /(AGE-SECRET-KEY-1[A-Z0-9]{58})/],
  ['Pastewell API token', /(pastewell_[\w-]{43})/],
];

const OTHERS: [kind: string, format: RegExp][] = [
  [PRIVATE_KEY, /(-----BEGIN (?:[A-Z0-9]{2,12} ){0,2}PRIVATE KEY(?: BLOCK)?-----)/],
  [URL_PASSWORD, /:\/\/[^\s:/@"'`<>]{0,100}:([^\s/@"'`<>]{6,200})(?=@[\w[])/],
];

const either = (formats: typeof TOKENS) => formats.map(([, format]) => format.source).join('|');

/** The kind that each group of `anyCredential` stands for. */
export const KINDS = [...TOKENS, ...OTHERS].map(([kind]) => kind);

/** How the formats start, up to their first `_`, `-` or `.`. A test holds these to the formats. */
const PREFIXES =
  String.raw`secret_ SECRET_ gh._ github_ gl[a-z]{2,3}- xox.- xapp- hooks\. discord\. discordapp\.
  [sr]k_ whsec_ GOCSPX- ya29\. sk- hf_ npm_ pypi- rubygems_ dckr_ SG\. shp.._ do._ hv[sb]\. tskey- AGE- pastewell_
  KEY- BLOCK-`.split(/\s+/);

/**
 * Every credential has one of these, and few other texts do. Stopping only at rare characters and
 * looking back makes it three times as fast as the search that it saves.
 */
export const anyClue = new RegExp(
  String.raw`[_.-](?<=${PREFIXES.join('|')})|A(?:[KS]IA|Iza|ccountKey=|ccessKey)|://[^\s/@]{7,301}@`,
);

/** One pass for all formats costs a fraction of a pass for each. */
export const anyCredential = new RegExp(
  `(?:${either(TOKENS)})(?![A-Za-z0-9])|${either(OTHERS)}`,
  'g',
);
