import { ChevronDown, Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, type ElementType, type ReactNode, useId, useState } from 'react';
import { Button } from './button';
import { useFieldError } from './form';

/** A phone zooms in on a field whose text is under 16px. */
const CONTROL =
  'h-8 w-full min-w-0 rounded-md border border-edge bg-page px-2 placeholder:text-muted focus:outline-offset-0 aria-invalid:border-danger aria-invalid:outline-danger max-sm:h-9 max-sm:text-base pointer-coarse:h-11 pointer-coarse:text-base';

interface Labelling {
  name: string;
  label: string;
  hint?: ReactNode;
  /** Lies over the right end of the control. */
  after?: ReactNode;
}

type Tag = 'input' | 'select' | 'textarea';
type FieldProps<Element extends Tag> = Labelling & ComponentProps<Element>;

/** Labels a control, and shows its hint or its error. */
function Field<Element extends Tag>(props: FieldProps<Element> & { as: Element }) {
  const { as, label, hint, after, ...control } = props;
  const Control = as as ElementType;
  const [id, error] = [useId(), useFieldError(props.name)];
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className="grid min-w-0 grid-cols-1 content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="relative flex items-center">
        <Control id={id} aria-invalid={error !== null} aria-describedby={noteId} {...control} />
        {after}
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

export function TextField(props: FieldProps<'input'>) {
  return (
    <Field as="input" autoCapitalize="off" spellCheck={false} className={CONTROL} {...props} />
  );
}

export function TextAreaField(props: FieldProps<'textarea'>) {
  return <Field as="textarea" className={`${CONTROL} min-h-24 py-1.5`} {...props} />;
}

export function FileField(props: FieldProps<'input'>) {
  return (
    <Field
      as="input"
      type="file"
      className="w-full min-w-0 cursor-pointer file:mr-3 file:h-8 file:rounded-md file:border file:border-edge file:px-3 file:font-medium pointer-coarse:file:h-11"
      {...props}
    />
  );
}

export function PasswordField(props: FieldProps<'input'>) {
  const [shown, setShown] = useState(false);
  const toggle = (
    <Button
      variant="quiet"
      aria-label="Show what is typed"
      aria-pressed={shown}
      className="absolute right-0.5 max-h-7 pointer-coarse:right-0 noscript:hidden"
      onClick={() => setShown(!shown)}
    >
      {shown ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
    </Button>
  );
  return (
    <TextField
      required
      type={shown ? 'text' : 'password'}
      className={`${CONTROL} pr-9 pointer-coarse:pr-11`}
      after={toggle}
      {...props}
    />
  );
}

interface Option {
  value: string;
  label: string;
}

export function SelectField({ options, ...props }: FieldProps<'select'> & { options: Option[] }) {
  const arrow = (
    <ChevronDown aria-hidden className="pointer-events-none absolute right-2 size-3.5 text-muted" />
  );
  return (
    <Field
      as="select"
      className={`${CONTROL} cursor-pointer appearance-none truncate pr-7`}
      after={arrow}
      {...props}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Field>
  );
}

export function CheckField({ children, ...input }: ComponentProps<'input'>) {
  return (
    <label className="flex min-w-0 cursor-pointer items-center gap-2.5 py-1 pointer-coarse:min-h-11">
      <input type="checkbox" className="size-4 shrink-0 pointer-coarse:size-5" {...input} />
      {children}
    </label>
  );
}
