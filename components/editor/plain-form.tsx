import type { ComponentProps } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';

type PlainFormProps = ComponentProps<'form'> & { settings: EditorSettings; formKey?: string };

/** What the browser sends when no script takes over. */
export function PlainForm({ settings, formKey, children, ...form }: PlainFormProps) {
  const { request, username } = settings;
  return (
    <form
      method="post"
      action={request ? `/new?request=${request.id}` : '/new'}
      // Room for the title, which on a phone lies under the bar.
      className="[--bar:3rem] max-sm:pb-(--bar) pointer-coarse:[--bar:3.25rem]"
      {...form}
    >
      {formKey && <input type="hidden" name="formKey" value={formKey} />}
      {!request && <input type="hidden" name="author" value={username ?? ''} />}
      {children}
    </form>
  );
}
