import type { Metadata } from 'next';
import { buttonClass } from '@/components/ui/button';
import { TopBar } from '@/components/ui/top-bar';
import { getTable } from '@/lib/http/next-mount';
import { getPageConfig } from '../page-context';
import { CallSection } from './call-section';
import { Introduction } from './introduction';

export const metadata: Metadata = { title: 'API' };

const anchorOf = (title: string) => title.toLowerCase().replaceAll(' ', '-');

export default async function ApiPage() {
  const config = await getPageConfig();
  const { sections, operations, errorMembers } = getTable().describe();
  return (
    <>
      <TopBar siteName={config.siteName}>
        <a href="/" className={buttonClass('primary', 'ml-auto')}>
          New paste
        </a>
      </TopBar>
      <main className="mx-auto grid w-full max-w-3xl grid-cols-1 gap-8 px-4 py-8">
        <Introduction config={config} errorMembers={errorMembers} />
        <nav aria-label="Sections" className="flex flex-wrap gap-2">
          {sections.map((title) => (
            <a key={title} href={`#${anchorOf(title)}`} className={buttonClass()}>
              {title}
            </a>
          ))}
        </nav>
        {sections.map((title) => (
          <section key={title} className="grid grid-cols-1 gap-8">
            <h2
              id={anchorOf(title)}
              className="scroll-mt-4 border-b border-line pb-2 text-lg font-semibold"
            >
              {title}
            </h2>
            {operations
              .filter(({ section }) => section === title)
              .map((call) => (
                <CallSection key={call.id} call={call} />
              ))}
          </section>
        ))}
      </main>
    </>
  );
}
