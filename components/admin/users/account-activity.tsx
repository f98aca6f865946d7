import type { AuditItem } from '@/lib/shared/api/moderation-types';
import { List, useList } from '../../ui/list';
import { Section } from '../../ui/section';
import { AuditRow } from '../audit-row';

export const ACTIVITY_PATH = '/admin/audit/accounts';

export function AccountActivity() {
  const list = useList<AuditItem>(ACTIVITY_PATH);
  return (
    <Section
      id="activity"
      title="Account activity"
      about="Bans, role changes, password resets and invitations, newest first. The code after “link” is the same where a link was made and where it was used."
    >
      <List label="Account activity" list={list} empty="Nothing has been recorded yet.">
        {(item) => <AuditRow key={item.id} item={item} />}
      </List>
    </Section>
  );
}
