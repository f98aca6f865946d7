import type { ReactNode } from 'react';

interface SectionProps {
  /** Also its address within the page. */
  id: string;
  title: string;
  about: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, about, children }: SectionProps) {
  return (
    <section
      id={id}
      aria-labelledby={`${id}-title`}
      className="grid grid-cols-1 gap-x-10 gap-y-4 border-t border-line py-7 md:grid-cols-[15rem_minmax(0,1fr)]"
    >
      <div>
        <h2 id={`${id}-title`} className="text-base font-semibold">
          {title}
        </h2>
        <p className="mt-1 text-muted">{about}</p>
      </div>
      <div className="grid grid-cols-1 content-start gap-4">{children}</div>
    </section>
  );
}
