import { ChevronDown, Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { Button } from './button';
import { useFieldError } from './form';

/** A phone zooms in on a field whose text is under 16px. */
const CONTROL =
  'h-8 w-full min-w-0 rounded-md border border-edge bg-page px-2 placeholder:text-muted focus:outline-offset-0 aria-invalid:border-danger aria-invalid:outline-danger max-sm:h-9 max-sm:text-base';

interface Labelling {
  name: string;
  label: string;
  hint?: ReactNode;
}

type FieldProps<Element extends 'input' | 'select' | 'textarea'> = Labelling &
  ComponentProps<Element>;

interface ControlProps {
  id: string;
  name: string;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

function Field(props: Labelling & { children(control: ControlProps): ReactNode }) {
  const { name, label, hint, children } = props;
  const [id, error] = [useId(), useFieldError(name)];
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className="grid min-w-0 grid-cols-1 content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="relative flex items-center">
        {children({ id, name, 'aria-invalid': error !== null, 'aria-describedby': noteId })}
      </div>
      {error && (
        <p id={noteId} role="alert" className="text-[13px] text-danger">
          {error}
        </p>
      )}
      {!error && hint && (
        <p id={noteId} className="text-[13px] text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ name, label, hint, ...input }: FieldProps<'input'>) {
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => (
        <input
          autoCapitalize="off"
          spellCheck={false}
          className={CONTROL}
          {...control}
          {...input}
        />
      )}
    </Field>
  );
}

export function TextAreaField({ name, label, hint, ...area }: FieldProps<'textarea'>) {
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => <textarea className={`${CONTROL} min-h-24 py-1.5`} {...control} {...area} />}
    </Field>
  );
}

export function FileField({ name, label, hint, ...input }: FieldProps<'input'>) {
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => (
        <input
          type="file"
          className="w-full min-w-0 cursor-pointer file:mr-3 file:h-8 file:rounded-md file:border file:border-edge file:px-3 file:font-medium"
          {...control}
          {...input}
        />
      )}
    </Field>
  );
}

export function PasswordField({ name, label, hint, ...input }: FieldProps<'input'>) {
  const [shown, setShown] = useState(false);
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => (
        <>
          <input
            required
            type={shown ? 'text' : 'password'}
            autoCapitalize="off"
            spellCheck={false}
            className={`${CONTROL} pr-9`}
            {...control}
            {...input}
          />
          <Button
            variant="quiet"
            aria-label="Show what is typed"
            aria-pressed={shown}
            className="absolute right-0.5 max-h-7 noscript:hidden"
            onClick={() => setShown(!shown)}
          >
            {shown ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
          </Button>
        </>
      )}
    </Field>
  );
}

export interface Option {
  value: string;
  label: string;
}

export function SelectField(props: FieldProps<'select'> & { options: readonly Option[] }) {
  const { name, label, hint, options, ...select } = props;
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => (
        <>
          <select
            className={`${CONTROL} cursor-pointer appearance-none truncate pr-7`}
            {...control}
            {...select}
          >
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown
            aria-hidden
            className="pointer-events-none absolute right-2 size-3.5 text-muted"
          />
        </>
      )}
    </Field>
  );
}

export function CheckField({ children, ...input }: ComponentProps<'input'>) {
  return (
    <label className="flex min-w-0 cursor-pointer items-center gap-2.5 py-1">
      <input type="checkbox" className="size-4 shrink-0" {...input} />
      {children}
    </label>
  );
}
