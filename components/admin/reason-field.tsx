import { MAX_REASON_CHARACTERS } from '@/lib/shared/limits';
import type { ReadField } from '../ui/form';
import { CheckField, TextField } from '../ui/fields';

export function ReasonField(props: { hint?: string; defaultValue?: string }) {
  return (
    <TextField
      required
      name="reason"
      label="Reason"
      autoComplete="off"
      maxLength={MAX_REASON_CHARACTERS}
      onFocus={({ target }) => target.select()}
      {...props}
    />
  );
}

export function BanFields() {
  return (
    <>
      <ReasonField hint="Kept in the audit record, and shown on any paste that this takes down." />
      <CheckField name="endPastes">Take down all of its pastes too</CheckField>
    </>
  );
}

/** What `BanFields` hold, as the API takes it. */
export function banTerms(read: ReadField) {
  return { reason: read('reason'), endPastes: read('endPastes') !== '' };
}

export function bannedNews(who: string, { endPastes }: { endPastes: boolean }): string {
  return `Banned ${who}.${endPastes ? ' Its pastes are being taken down.' : ''}`;
}
