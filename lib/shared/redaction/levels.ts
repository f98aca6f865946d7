// The words of redaction, apart from its searches so that an option or a reply can use them cheaply.

export const REDACTION_LEVELS = ['secrets', 'personal', 'all'] as const;
export type RedactionLevel = (typeof REDACTION_LEVELS)[number];
export const EXPECTED_LEVEL = 'expected secrets, personal or all.';

/** Each is also the word in its placeholder. */
export type PersonalCategory = 'ip' | 'email' | 'user';
export type Category = 'secret' | PersonalCategory;

export const MASKED_AT: Record<RedactionLevel | 'none', readonly Category[]> = {
  none: [],
  secrets: ['secret'],
  personal: ['ip', 'email', 'user'],
  all: ['secret', 'ip', 'email', 'user'],
};

/** How many times each kind was masked, such as `{ 'AWS access key': 1, 'IP address': 3 }`. */
export type Counts = Record<string, number>;

export function describeCounts(counts: Counts, most = Infinity): string {
  const described = Object.entries(counts).map(([kind, count]) => `${kind} (${count})`);
  if (described.length > most) described.splice(most, Infinity, 'and more');
  return described.join(', ') || 'nothing';
}
