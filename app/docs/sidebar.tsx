import { headers } from 'next/headers';
import { FollowReader } from './follow-reader';

interface Entry {
  id: string;
  title: string;
  method?: string;
}

export type Outline = (Entry & { entries: Entry[] })[];

/** With no script to follow the scrolling, the entry that the URL names is the current one. */
function currentStyle(outline: Outline): string {
  const targeted = outline
    .flatMap((group) => [group, ...group.entries])
    .map(({ id }) => `:has(#${id}:target) [href='#${id}']`);
  return `.sidebar a[aria-current], .sidebar:not([data-following]) a:is(${targeted.join()}) {
    color: var(--color-accent); background: var(--color-accent-tint); border-color: currentColor }`;
}

export async function Sidebar({ outline }: { outline: Outline }) {
  const nonce = (await headers()).get('content-security-policy')?.match(/'nonce-([\w-]+)'/)?.[1];
  return (
    <FollowReader>
      <style nonce={nonce} suppressHydrationWarning>
        {currentStyle(outline)}
      </style>
      <a href="#reference" className="skip">
        Skip the contents
      </a>
      {/* The list is beside this and not in it, so that a wide screen shows it while this is closed. */}
      <details>
        <summary>Contents</summary>
      </details>
      <ul>
        {outline.map(({ id, title, entries }) => (
          <li key={id}>
            <a href={`#${id}`}>{title}</a>
            <ul>
              {entries.map((entry) => (
                <li key={entry.id}>
                  <a href={`#${entry.id}`}>
                    {entry.title} {entry.method && <small>{entry.method}</small>}
                  </a>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
    </FollowReader>
  );
}
