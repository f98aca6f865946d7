import { shownTitle } from '../title';

export function PasteTitle({ title }: { title: string | null }) {
  const shown = shownTitle(title);
  return (
    <h1
      dir="auto"
      title={shown}
      className={`mr-1 min-w-0 truncate border-line font-medium sm:border-l sm:pl-3 ${title ? '' : 'text-muted'}`}
    >
      {shown}
    </h1>
  );
}
