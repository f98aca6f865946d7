import type { Metadata } from 'next';
import { buttonClass } from '@/components/ui/button';
import { TopBar } from '@/components/ui/top-bar';
import { getTable } from '@/lib/http/next-mount';
import type { ApiDescription } from '@/lib/http/openapi/describe';
import { TOPICS } from '@/lib/http/openapi/topics';
import { getPageConfig } from '../page-context';
import { CallSection } from './call-section';
import { Errors } from './errors';
import { FieldList } from './field-list';
import { Introduction } from './introduction';
import { Group, Part } from './part';
import { Prose } from './prose';
import { Sidebar } from './sidebar';
import './docs.css';

export const metadata: Metadata = { title: 'API' };

/** Settings do not change while the process runs. */
let api: ApiDescription | undefined;

function groupsOf({ sections, operations }: ApiDescription) {
  return sections.map((title) => ({
    id: title.toLowerCase().replaceAll(' ', '-'),
    title,
    entries: operations
      .filter(({ section }) => section === title)
      .map((call) => ({ ...call, title: call.summary })),
  }));
}

export default async function ApiPage() {
  const config = await getPageConfig();
  api ??= getTable().describe();
  const groups = groupsOf(api);
  const errors = { id: 'errors', title: 'Errors' };
  const overview = { id: 'overview', title: 'Overview', entries: [...TOPICS, errors] };
  const types = {
    id: 'types',
    title: 'Reply types',
    entries: api.types.map(({ name, members }) => ({ id: name, title: name, members })),
  };

  return (
    <>
      <TopBar siteName={config.siteName}>
        <a href="/" className={buttonClass('primary', 'ml-auto')}>
          New paste
        </a>
      </TopBar>
      <div className="docs">
        <Sidebar outline={[overview, ...groups, types]} />
        <main id="reference">
          <h1>API</h1>
          <Group id={overview.id} title={overview.title}>
            <Introduction config={config} />
            {TOPICS.map(({ id, title, text }) => (
              <Part key={id} id={id} title={title}>
                <Prose text={text} />
              </Part>
            ))}
            <Part {...errors}>
              <Errors members={api.errorMembers} />
            </Part>
          </Group>
          {groups.map(({ id, title, entries }) => (
            <Group key={id} id={id} title={title}>
              {entries.map((call) => (
                <CallSection key={call.id} call={call} />
              ))}
            </Group>
          ))}
          <Group id={types.id} title={types.title}>
            {types.entries.map(({ id, title, members }) => (
              <Part key={id} id={id} title={title}>
                <FieldList fields={members} />
              </Part>
            ))}
          </Group>
        </main>
      </div>
    </>
  );
}
