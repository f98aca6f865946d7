import type { Account } from '@/lib/shared/api/account-types';
import { expiryChoices, normalExpiry } from '@/lib/shared/paste/expiry-choices';
import { sendJson } from '../../browser/api';
import { SelectField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { Section } from '../../ui/section';
import { VISIBILITY_OPTIONS } from '../../share/visibility-names';
import type { Site } from '../site';

const SITE_DEFAULT = { value: '', label: "The site's default" };

async function save(read: ReadField): Promise<string> {
  const defaults = { expires: read('expires') || null, visibility: read('visibility') || null };
  await sendJson('PUT', '/account/defaults', defaults);
  return 'Saved.';
}

export function Defaults({ account: { defaults }, site }: { account: Account; site: Site }) {
  // One set through the API need not be among the usual choices.
  const lives = expiryChoices({ ...site, defaultExpiry: defaults.expires ?? site.defaultExpiry });
  return (
    <Section
      id="defaults"
      title="New pastes"
      about="The expiry and visibility that your new pastes start with."
    >
      <Form action="Save defaults" variant="outline" onSubmit={save}>
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField
            name="expires"
            label="Expiry"
            options={[SITE_DEFAULT, ...lives]}
            defaultValue={defaults.expires ? normalExpiry(defaults.expires) : ''}
          />
          <SelectField
            name="visibility"
            label="Visibility"
            hint="Members: anyone who has the link and is signed in. Private: only you."
            options={[SITE_DEFAULT, ...VISIBILITY_OPTIONS]}
            defaultValue={defaults.visibility ?? ''}
          />
        </div>
      </Form>
    </Section>
  );
}
