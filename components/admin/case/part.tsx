import { type ReactNode, useId } from 'react';

export function Part(props: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 id={id} className="font-semibold">
          {props.title}
        </h2>
        <span className="text-[13px] text-muted">{props.aside}</span>
      </div>
      {props.children}
    </section>
  );
}
