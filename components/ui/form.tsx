import { createContext, type ReactNode, type SubmitEvent, useContext, useState } from 'react';
import { isPastewellError } from '@/lib/shared/errors';
import { useHydrated } from '../browser/use-browser-fact';
import { Button, type ButtonVariant } from './button';
import { Failure } from './failure';

/** What the field of that name holds. It is empty for one that is absent or not ticked. */
export type ReadField = (name: string) => string;

interface Outcome {
  pending?: true;
  news?: string;
  error?: Error;
  wrong?: { name: string; message: string };
}

const WrongField = createContext<Outcome['wrong']>(undefined);

export function useFieldError(name: string): string | null {
  const wrong = useContext(WrongField);
  return wrong?.name === name ? wrong.message : null;
}

/** A refusal that names one of the form's fields is shown beside it, and any other below them all. */
function refused(form: HTMLFormElement, error: Error): Outcome {
  const name = isPastewellError(error) ? error.facts.field : undefined;
  const field = name && form.elements.namedItem(name);
  if (!name || !(field instanceof HTMLElement)) return { error };
  field.focus();
  const said = error.message.replace(`${name}: `, '');
  return { wrong: { name, message: said.charAt(0).toUpperCase() + said.slice(1) } };
}

export interface FormProps {
  /** The words on the button. */
  action: string;
  variant?: ButtonVariant;
  /** May resolve with a sentence that tells of its success. */
  onSubmit(read: ReadField): Promise<string | void>;
  /** Empties the fields after a success. A failure always leaves them as they are. */
  resets?: boolean;
  /** Makes the button as wide as the form. */
  wide?: boolean;
  /** A button that goes before the form's own, with both at the right. */
  cancel?: ReactNode;
  children?: ReactNode;
}

export function Form(props: FormProps) {
  const { action, variant = 'primary', onSubmit, resets, wide, cancel, children } = props;
  const [outcome, setOutcome] = useState<Outcome>({});
  // Sent before scripts run, a form would go to the page's own address.
  const ready = useHydrated();

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (outcome.pending) return;
    const form = event.currentTarget;
    const values = new FormData(form);
    setOutcome({ pending: true });
    try {
      const news = await onSubmit((name) => String(values.get(name) ?? ''));
      if (resets) form.reset();
      setOutcome(news ? { news } : {});
    } catch (error) {
      setOutcome(refused(form, error as Error));
    }
  }

  return (
    <form method="post" onSubmit={submit} className="grid grid-cols-1 gap-4">
      <WrongField value={outcome.wrong}>{children}</WrongField>
      {outcome.error && <Failure error={outcome.error} />}
      <div className={`flex flex-wrap items-center gap-2 ${cancel ? 'justify-end' : ''}`}>
        {cancel}
        <Button
          type="submit"
          variant={variant}
          disabled={!ready}
          aria-disabled={outcome.pending}
          className={`max-w-full aria-disabled:cursor-progress aria-disabled:opacity-60 ${wide ? 'w-full' : ''}`}
        >
          <span className="truncate">{action}</span>
        </Button>
        <p role="status" className={outcome.news ? 'text-accent' : 'sr-only'}>
          {outcome.pending ? 'Working…' : outcome.news}
        </p>
      </div>
    </form>
  );
}
