import { MAX_REASON_CHARACTERS } from '@/lib/shared/limits';
import { TextField } from '../ui/fields';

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
