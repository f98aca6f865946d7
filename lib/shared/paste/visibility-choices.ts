import type { Visibility } from '../api/api-types';

export interface VisibilityChoice {
  value: Visibility;
  name: string;
  /** The name, and who can then read the paste. */
  label: string;
  /** Only an author who is signed in may choose it. */
  isForAccounts: boolean;
}

interface Site {
  anonymousReads: boolean;
}

const ACCOUNTS = 'any account with the link';

const CHOICES = {
  unlisted: { name: 'Unlisted', open: 'anyone with the link', closed: ACCOUNTS },
  public: { name: 'Public', open: 'search engines may list it', closed: 'any account may find it' },
  members: { name: 'Members', open: ACCOUNTS, closed: ACCOUNTS },
  private: { name: 'Private', open: 'only you', closed: 'only you' },
} satisfies Record<Visibility, object>;

export function visibilityChoice({ anonymousReads }: Site, value: Visibility): VisibilityChoice {
  const { name, open, closed } = CHOICES[value];
  const label = `${name}: ${anonymousReads ? open : closed}`;
  return { value, name, label, isForAccounts: value === 'members' || value === 'private' };
}

export function visibilityChoices(site: Site): VisibilityChoice[] {
  return (Object.keys(CHOICES) as Visibility[]).map((value) => visibilityChoice(site, value));
}
