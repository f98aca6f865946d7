import { KIB } from '@/lib/shared/units/size';

/** Spam has to be seen, so it comes first. */
const SAMPLE_CHARS = 16 * KIB;
const THRESHOLD = 6;

const TOPICS: Record<string, string> = {
  pharmacy:
    'viagra|cialis|levitra|tramadol|xanax|oxycodone|adderall|(?:no|without) (?:a )?prescription|online pharmacy|male enhancement|keto gummies|weight loss pills',
  gambling:
    'online casino|casino bonus|free spins|no deposit bonus|slot gacor|situs slot|judi online|togel|sports betting|welcome bonus|jackpot',
  adult:
    'porn|xxx videos?|sex (?:video|chat|dating)s?|onlyfans|leaked nudes?|escort service|call girls?|hot singles|cam girls?',
  piracy:
    'full movie|watch online|free download|live ?stream free|free live ?stream|keygen|crack download|mod apk|123movies|putlocker|free (?:robux|v-?bucks)|gift card generator',
  money:
    'double your (?:bitcoin|btc|money)|guaranteed (?:profit|return|income)s?|make money (?:online|fast)|passive income|claim your (?:prize|reward|airdrop)|free (?:bitcoin|btc)|crypto giveaway|recover (?:lost|stolen) (?:funds|crypto|bitcoin)|instant (?:loan|payout)s?|risk[ -]free',
  carding:
    'fullz|fresh (?:cvv|dumps)|cvv shop|dumps with pin|cloned cards?|bank logs|western union transfer|cash ?app flip|hire a hacker|fake passports?',
  promotion:
    'buy (?:backlinks|followers|likes|reviews|verified)|cheap (?:seo|followers)|smm panel|essay writing service|(?:customer (?:care|service)|helpline|toll[ -]free) number',
};
const PITCH =
  'click here|(?:buy|order|join|call|register|download|watch|play) now|limited (?:time|offer)|best prices?|100% (?:free|legit|working|guaranteed|safe)|(?:contact|dm|message) me|overnight (?:shipping|delivery)|act fast';

const NAMES = [...Object.keys(TOPICS), 'pitch'];
const PHRASES = new RegExp(
  `\\b(?:${[...Object.values(TOPICS), PITCH].map((phrases) => `(${phrases})`).join('|')})\\b`,
  'g',
);
const LINK = /https?:\/\/\S{1,200}|\bwww\.\S{1,200}/g;
const HIDDEN_LINK =
  /\b(?:bit\.ly|tinyurl\.com|cutt\.ly|is\.gd|rb\.gy|shorturl\.at|adf\.ly|linkvertise\.com)\//;
const CONTACT =
  /\b(?:t\.me|wa\.me)\/|\b(?:telegram|whatsapp|icq)\W{1,4}[@+\d]|\+\d[\d ()-]{9,16}\d/;

/** Compatibility forms and invisible characters are the usual ways to disguise a word. */
function plain(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARS);
  if (!/[^\0-\x7f]/.test(sample)) return sample.toLowerCase();
  return sample
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
}

/** What a text advertises, if it scores as spam. No single sign is enough. */
export function spamKind(whole: string): string | null {
  const text = plain(whole);
  const phrases = new Map<string, Set<string>>();
  let uses = 0;
  for (const match of text.matchAll(PHRASES)) {
    const name = NAMES[match.indexOf(match[0], 1) - 1] ?? '';
    phrases.set(name, (phrases.get(name) ?? new Set<string>()).add(match[0]));
    uses++;
  }
  const pitches = phrases.get('pitch')?.size ?? 0;
  phrases.delete('pitch');
  const [topic] = [...phrases].sort(([, a], [, b]) => b.size - a.size);
  if (!topic) return null;

  const links = text.match(LINK) ?? [];
  const isEvasive = HIDDEN_LINK.test(text) || CONTACT.test(text);
  // A list of banned words or a news story has the phrases, but nowhere to send its reader.
  if (links.length === 0 && !isEvasive) return null;

  const distinct = [...phrases.values()].reduce((sum, { size }) => sum + size, 0);
  const isDense = uses >= 3 && uses > text.length / 300;
  const repeatsLink = links.length >= 3 && new Set(links).size <= links.length / 3;
  const score =
    Math.min(distinct, 3) +
    Math.min(pitches, 2) +
    (isDense ? 2 : 0) +
    (isEvasive ? 2 : 0) +
    (repeatsLink ? 1 : 0);
  return score >= THRESHOLD ? topic[0] : null;
}
