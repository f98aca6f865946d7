import type { ReactNode } from 'react';

interface NoticeProps {
  icon: ReactNode;
  title: string;
  /** A `div`, in a page that has its own `main`. */
  as?: 'main' | 'div';
  children: ReactNode;
}

/** A page that has one thing to say or ask. */
export function Notice({ icon, title, as: Tag = 'main', children }: NoticeProps) {
  return (
    <Tag className="mx-auto flex w-full max-w-md flex-col items-center gap-4 px-5 pt-[16vh] pb-10 text-center">
      <div
        aria-hidden
        className="grid size-12 place-items-center rounded-full bg-accent-tint text-accent [&>svg]:size-6"
      >
        {icon}
      </div>
      <h1 className="text-xl font-semibold">{title}</h1>
      {children}
    </Tag>
  );
}
