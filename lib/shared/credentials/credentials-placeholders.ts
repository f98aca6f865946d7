const SAYS_SO =
  /example|sample|placeholder|redacted|changeme|replace|dummy|your|x{5}|fake[_-]?(?:key|token)/i;

/** Share of characters that repeat the one before, or come next in the alphabet. */
function predictability(value: string): number {
  let predictable = 0;
  for (let at = 1; at < value.length; at++) {
    const step = value.charCodeAt(at) - value.charCodeAt(at - 1);
    if (step === 0 || step === 1) predictable++;
  }
  return predictable / value.length;
}

/** What people write where a secret would go. */
export function isPlaceholder(value: string): boolean {
  // Far enough into a long secret, chance spells one of the words.
  const start = value.slice(0, 128);
  return SAYS_SO.test(start) || predictability(start) > 0.6 || value.includes('[REDACTED');
}

/** Words and numbers, which a generated token is not. A name may start like one by chance. */
export function isName(value: string): boolean {
  return /^[a-z\d]{1,16}(?:[_.-][a-z\d]{1,16}){3,}$/.test(value) && !/\d[a-z]+\d|\d{9}/.test(value);
}

const TEMPLATE = /^[$%[:]|[{}]|\$\(|\*{3}|\.{3}/;
const STOCK_WORDS =
  /^(?:my|the|db|some|super|top|user|admin|root|test|app|dev|new|strong|secure|random|access|api|auth|proxy|p(?:a|4)?ss?(?:w(?:o|0)?r?d)?|pwd?|s[e3]cr[e3]t|token|key|here|foo|bar|postgres|mysql|guest|xoauthbasic|hunter)+$/;
const RESERVED_HOST = /^@(?:[\w-]+\.)*(?:example(?:\.(?:com|org|net))?|invalid|test)(?![\w.-])/i;

/** `after` starts at the `@` that follows the password. */
export function isRealPassword(password: string, after: string): boolean {
  if (TEMPLATE.test(password.replace(/^%[\dA-F]{2}/, '')) || isPlaceholder(password)) return false;
  if (RESERVED_HOST.test(after)) return false;
  const bare = password.toLowerCase().replace(/%[\da-f]{2}|[^a-z\d]|\d{1,6}\W?$/g, '');
  if (bare.length <= 24 && STOCK_WORDS.test(bare)) return false;
  const isWords = /^(?:[a-z_-]+|[A-Z_-]+)$/.test(password);
  return isWords ? /^[a-z]{16,}$/.test(password) : /[a-z]/i.test(password);
}
