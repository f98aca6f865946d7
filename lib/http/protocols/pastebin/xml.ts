import type { Config } from '@/lib/infra/config/config';
import type { SignedIn } from '@/lib/callers/caller';
import { defaultTerms } from '@/lib/pastes/terms';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { formatExpiry, SECOND } from '@/lib/shared/units/duration';
import { languageName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { EXPIRY, privacyOf } from './codes';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** XML cannot hold U+FFFE or U+FFFF in any spelling. */
const escape = (text: string) =>
  text.replace(/[&<>\ufffe\uffff]/g, (found) => ENTITIES[found] ?? '\ufffd');

function element(name: string, members: Record<string, string | number>): string {
  const lines = Object.entries(members).map(
    ([member, value]) => `\t<${name}_${member}>${escape(String(value))}</${name}_${member}>\n`,
  );
  return `<${name}>\n${lines.join('')}</${name}>\n`;
}

const epochSeconds = (time: string | null) => (time ? Math.floor(Date.parse(time) / SECOND) : 0);

export function pasteElement(paste: PasteMetadata): string {
  const syntax = paste.syntax ?? PLAIN_TEXT;
  return element('paste', {
    key: paste.id,
    date: epochSeconds(paste.createdAt),
    title: paste.title ?? '',
    size: paste.size ?? 0,
    expire_date: epochSeconds(paste.expiresAt),
    private: privacyOf(paste.visibility),
    format_long: languageName(syntax),
    format_short: syntax,
    url: paste.url,
    // Views are not counted.
    hits: 0,
  });
}

export function userElement(config: Config, caller: SignedIn): string {
  const { visibility, lifeMs } = defaultTerms(config, caller);
  const [expiration = 'N'] =
    [...EXPIRY].find(([, expiry]) => expiry === formatExpiry(lifeMs)) ?? [];
  return element('user', {
    name: caller.user.username,
    format_short: PLAIN_TEXT,
    expiration,
    avatar_url: '',
    private: privacyOf(visibility),
    website: '',
    email: caller.user.email ?? '',
    location: '',
    account_type: 0,
  });
}
