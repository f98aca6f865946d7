import { Eye, EyeOff } from 'lucide-react';
import { useId, useState } from 'react';
import { Button } from '../ui/button';

export function PasswordField(props: { value: string; onChange(value: string): void }) {
  const { value, onChange } = props;
  const [shown, setShown] = useState(false);
  const id = useId();
  return (
    <div className="grid gap-1.5">
      <label htmlFor={id} className="font-medium">
        Password
      </label>
      <div className="flex gap-1">
        <input
          id={id}
          name="password"
          type={shown ? 'text' : 'password'}
          placeholder="None"
          autoComplete="new-password"
          autoCapitalize="off"
          spellCheck={false}
          aria-describedby={`${id}-hint`}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          className="h-8 w-0 flex-1 rounded-md border border-edge bg-page px-2 placeholder:text-muted focus:outline-offset-0"
        />
        <Button
          variant="quiet"
          aria-label="Show what is typed"
          aria-pressed={shown}
          className="noscript:hidden"
          onClick={() => setShown(!shown)}
        >
          {shown ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
        </Button>
      </div>
      <p id={`${id}-hint`} className="text-[13px] text-muted">
        {/^ | $/.test(value)
          ? 'Spaces at its start and end do not count.'
          : 'Readers need it as well as the link.'}
      </p>
    </div>
  );
}
