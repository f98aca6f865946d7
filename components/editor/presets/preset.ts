// A link such as /?title=bug-123&expires=1d sets the editor's options, by the API's names and spellings.
import { findLanguage } from '@/lib/shared/languages/languages';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { describeExpiry, shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { typedViews, VIEWS_RANGE } from '@/lib/shared/paste/typed-views';
import { visibilityChoices } from '@/lib/shared/paste/visibility-choices';
import { formatExpiry, parseExpiry } from '@/lib/shared/units/duration';
import { type Options, toTitle } from '../options';

export interface Preset {
  options: Partial<Options>;
  /** A sentence for each value that was ignored. None quotes the link, which anyone can write. */
  ignored: string[];
}

type Site = Pick<
  EditorSettings,
  'username' | 'maxExpiry' | 'anonymousReads' | 'encryptedPastes'
> & {
  canEncrypt: boolean;
};

/** Gives the options that a value sets, or why it sets none. */
type Reader = (value: string, site: Site) => Partial<Options> | string;

const word = (value: string) => value.trim().toLowerCase();

function flag(ifTrue: (site: Site) => ReturnType<Reader>): Reader {
  return (value, site) => {
    if (word(value) === 'true') return ifTrue(site);
    return word(value) === 'false' ? {} : 'expected true or false';
  };
}

/** In this order, so that burn=true overrules a higher maxViews. */
const READERS: Record<string, Reader> = {
  title(value) {
    const title = toTitle(value);
    return title === value.trim()
      ? { title }
      : `expected one line of at most ${MAX_TITLE_CHARACTERS} characters`;
  },
  syntax(value) {
    const syntax = findLanguage(value);
    return syntax ? { syntax } : 'there is no such language';
  },
  expires(value, { maxExpiry }) {
    const life = parseExpiry(value);
    if ('problem' in life) return 'expected a time such as 10m, 7d or 1mo, up to 1y, or never';
    const expires = formatExpiry(life.ms);
    return shorterExpiry(expires, maxExpiry) === expires
      ? { expires }
      : `this site keeps a paste for ${describeExpiry(maxExpiry)} at most`;
  },
  visibility(value, site) {
    const choice = visibilityChoices(site).find((each) => each.value === word(value));
    if (!choice) return 'expected public, unlisted, members or private';
    return choice.isForAccounts && site.username === null
      ? `“${choice.name}” needs you to sign in, so this paste is unlisted`
      : { visibility: choice.value };
  },
  maxViews(value) {
    const views = typedViews(value);
    return views
      ? { burn: true, maxViews: String(views) }
      : `expected a whole number from ${VIEWS_RANGE}`;
  },
  burn: flag(() => ({ burn: true, maxViews: '' })),
  encrypted: flag(({ encryptedPastes, canEncrypt }) => {
    if (!encryptedPastes) return 'this site does not take encrypted pastes';
    return canEncrypt ? { encrypted: true } : 'browsers encrypt only over HTTPS';
  }),
  // Whoever made the link may believe that it protects the paste.
  password: () => 'a link cannot set one. Type it under Options',
};

/** Null if the query has nothing for the editor. Other names, such as utm_source, are not its own. */
export function readPreset(query: string, site: Site): Preset | null {
  const given = new URLSearchParams(query);
  const options: Partial<Options> = {};
  const ignored: string[] = [];
  const ignore = (name: string, why: string) => ignored.push(`Ignored “${name}”: ${why}.`);
  for (const [name, read] of Object.entries(READERS)) {
    const [value, other] = new Set(given.getAll(name).filter((each) => each.trim() !== ''));
    if (value === undefined) continue;
    const result = other === undefined ? read(value, site) : 'expected one value, not two';
    if (typeof result === 'string') ignore(name, result);
    else {
      if (result.maxViews === '' && Number(options.maxViews) > 1)
        ignore('maxViews', 'burn=true means one view');
      Object.assign(options, result);
    }
  }
  return ignored.length > 0 || Object.keys(options).length > 0 ? { options, ignored } : null;
}
