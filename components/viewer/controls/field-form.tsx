import { type FormEvent, type RefObject, useId, useRef } from 'react';
import { Button, type ButtonVariant } from '../../ui/button';

interface FieldFormProps {
  ref?: RefObject<HTMLInputElement | null>;
  label: string;
  action: string;
  type?: 'text' | 'password';
  variant?: ButtonVariant;
  placeholder?: string;
  failure?: string | null;
  disabled?: boolean;
  'aria-busy'?: boolean;
  onSubmit(value: string): void;
}

/** One field and its button. The field has no name, so it can never end up in a URL. */
export function FieldForm({ label, action, type, placeholder, failure, ...props }: FieldFormProps) {
  const { ref, onSubmit, variant = 'primary', ...button } = props;
  const own = useRef<HTMLInputElement>(null);
  const input = ref ?? own;
  const id = useId();

  function submit(event: FormEvent): void {
    event.preventDefault();
    input.current?.select();
    onSubmit(input.current?.value ?? '');
  }

  return (
    <form onSubmit={submit} className="mt-2 w-full text-left">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="mt-1.5 flex gap-2">
        <input
          ref={input}
          id={id}
          type={type}
          placeholder={placeholder}
          required
          autoFocus
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          aria-invalid={Boolean(failure)}
          aria-describedby={`${id}-failure`}
          className="h-8 min-w-0 flex-1 rounded-md border border-edge bg-page px-2 text-base -outline-offset-1 placeholder:text-muted aria-invalid:outline-danger sm:text-sm pointer-coarse:h-11 pointer-coarse:text-base"
        />
        <Button type="submit" variant={variant} className="aria-busy:opacity-70" {...button}>
          {action}
        </Button>
      </div>
      <p id={`${id}-failure`} role="alert" className="mt-2 text-danger empty:hidden">
        {failure}
      </p>
    </form>
  );
}
