import { useVersionLinks } from './links';

/** For the page of a version that was deleted by itself. */
export function NewestLink({ id }: { id: string }) {
  return (
    <a href={useVersionLinks().newest(id)} className="font-medium text-accent underline">
      Open the newest version
    </a>
  );
}
