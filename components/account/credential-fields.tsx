import { MIN_ACCOUNT_PASSWORD_CHARACTERS } from '@/lib/shared/limits';
import { PasswordField } from '../ui/fields';

export function NewPassword({ name, label }: { name: string; label: string }) {
  const hint = `At least ${MIN_ACCOUNT_PASSWORD_CHARACTERS} characters.`;
  return <PasswordField name={name} label={label} hint={hint} autoComplete="new-password" />;
}

/** Tells a password manager whose password the form holds. */
export function PasswordOwner({ username }: { username: string }) {
  return <input hidden readOnly autoComplete="username" value={username} />;
}

/** Nothing, for an account that signs in only through a provider. */
export function CurrentPassword({ of }: { of: { username: string; hasPassword: boolean } }) {
  return (
    <>
      <PasswordOwner username={of.username} />
      {of.hasPassword && (
        <PasswordField name="password" label="Current password" autoComplete="current-password" />
      )}
    </>
  );
}
