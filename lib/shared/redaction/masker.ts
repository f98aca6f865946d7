import { type Secret, secretsIn } from '../credentials/credentials';
import { MAX_PLACEHOLDERS } from '../limits';
import { emailsIn } from './emails';
import { homeFoldersIn } from './home-folders';
import { ipv4AddressesIn, ipv6AddressesIn } from './ip-addresses';
import type { Category, Counts, PersonalCategory } from './levels';
import type { PersonalValue } from './personal-value';

const REDACTED = '[REDACTED]';
const PLACEHOLDER = /<(ip|email|user)-([1-9]\d{0,8})>/g;
/** As a terminal gets them, and as JSON and shells spell them. */
const COLOUR_CODE = /(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e)|\^\[)(?:\[[\d;:?]{0,40}[A-Za-z]|\(B)/g;

const PERSONAL = {
  ip: { kind: 'IP address', searches: [ipv4AddressesIn, ipv6AddressesIn] },
  email: { kind: 'Email address', searches: [emailsIn] },
  user: { kind: 'Home folder', searches: [homeFoldersIn] },
};

/** One that the text had already. */
type OldPlaceholder = PersonalValue & { number: number };

export type Finding = (Secret & { category: 'secret' }) | PersonalValue | OldPlaceholder;

export interface Edit {
  category: Category;
  start: number;
  end: number;
  insert: string;
}

function* placeholdersIn(text: string): Generator<OldPlaceholder> {
  for (const { 0: identity, 1: word, 2: digits, index: start } of text.matchAll(PLACEHOLDER)) {
    const category = word as PersonalCategory;
    yield { category, identity, number: Number(digits), start, end: start + identity.length };
  }
}

/** Decides what to mask, and with what. One serves all the files of a paste, so that they agree. */
export class Masker {
  readonly counts: Counts = {};
  readonly #placeholders = new Map<string, string>();
  readonly #given = new Set<string>();
  readonly #lastNumbers = { ip: 0, email: 0, user: 0 };
  readonly #personal: PersonalCategory[];

  constructor(
    readonly categories: readonly Category[],
    private readonly findsSecrets = categories.includes('secret'),
  ) {
    this.#personal = categories.filter((category) => category !== 'secret');
  }

  /** Keeps clear of the placeholders that a text has. Every text comes here before any is masked. */
  reserve(text: string): void {
    for (const old of placeholdersIn(text)) this.#skipPast(old);
  }

  /** In order of their starts. They may overlap. Personal data is looked for only up to `personalEnd`. */
  find(text: string, personalEnd = text.length): Finding[] {
    const found: Finding[] = [];
    if (this.findsSecrets)
      for (const secret of secretsIn(text)) found.push({ category: 'secret', ...secret });
    if (this.#personal.length === 0) return found;

    // A password and the host after it would otherwise be taken for an email address.
    const blanks = this.categories.includes('secret') ? found : [];
    const plain = applyEdits(
      text,
      blanks.map((secret) => ({ ...secret, insert: '\0'.repeat(secret.end - secret.start) })),
    )
      .slice(0, personalEnd)
      .replace(COLOUR_CODE, (code) => '\0'.repeat(code.length));
    const searches = this.#personal.flatMap((category) => PERSONAL[category].searches);
    for (const search of [...searches, placeholdersIn])
      for (const value of search(plain)) found.push(value);
    return found.sort((one, other) => one.start - other.start || other.end - one.end);
  }

  /** The changes that mask some findings, from `from` on. None overlaps another. */
  mask(findings: Finding[], from = 0): Edit[] {
    const edits: Edit[] = [];
    for (const finding of findings) {
      const { category, start, end } = finding;
      if (end <= from || !this.categories.includes(category)) continue;
      const insert = this.#replace(finding);
      if (insert === null) continue;
      edits.push({ category, start: Math.max(start, from), end, insert });
      from = end;
    }
    return edits;
  }

  editsOf(text: string): Edit[] {
    return this.mask(this.find(text));
  }

  #replace(finding: Finding): string | null {
    if ('number' in finding) {
      // A stream cannot look ahead, so it may have given this one to another value.
      if (this.#given.has(finding.identity)) return this.#placeholderFor(finding);
      this.#skipPast(finding);
      return null;
    }
    const kind = finding.category === 'secret' ? finding.kind : PERSONAL[finding.category].kind;
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    return finding.category === 'secret' ? REDACTED : this.#placeholderFor(finding);
  }

  #skipPast({ category, number }: OldPlaceholder): void {
    this.#lastNumbers[category] = Math.max(this.#lastNumbers[category], number);
  }

  #placeholderFor({ category, identity }: PersonalValue): string {
    const key = `${category} ${identity}`;
    const known = this.#placeholders.get(key);
    if (known) return known;
    if (this.#placeholders.size >= MAX_PLACEHOLDERS) return `<${category}>`;
    const placeholder = `<${category}-${++this.#lastNumbers[category]}>`;
    this.#placeholders.set(key, placeholder);
    this.#given.add(placeholder);
    return placeholder;
  }
}

export function applyEdits(text: string, edits: Edit[]): string {
  const pieces = edits.map(
    ({ start, insert }, at) => text.slice(edits[at - 1]?.end, start) + insert,
  );
  return pieces.join('') + text.slice(edits.at(-1)?.end);
}
