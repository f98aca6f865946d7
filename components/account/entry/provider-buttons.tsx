import { Form } from '../../ui/form';
import { signInWith } from '../session';
import type { OfferedProvider } from '../site';
import { keepDestination } from './destination';

export function ProviderButtons(props: { providers: OfferedProvider[]; next: string | null }) {
  const { providers, next } = props;
  if (providers.length === 0) return null;
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="mb-2 flex items-center gap-3 text-[13px] text-muted before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
        or
      </p>
      {providers.map(({ id, name }) => (
        <Form
          key={id}
          wide
          variant="outline"
          action={`Continue with ${name}`}
          onSubmit={() => {
            keepDestination(next);
            return signInWith(id);
          }}
        />
      ))}
    </div>
  );
}
