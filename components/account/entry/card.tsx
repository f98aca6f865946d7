import type { ReactNode } from 'react';

interface CardProps {
  title: string;
  about?: ReactNode;
  /** The way to the neighbouring page. */
  foot?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, about, foot, children }: CardProps) {
  return (
    <div className="mx-auto grid w-full max-w-sm grid-cols-1 gap-5 sm:pt-[6vh]">
      <div className="text-center">
        <h1 className="text-xl font-semibold text-balance wrap-anywhere">{title}</h1>
        {about && <p className="mt-1.5 text-balance text-muted">{about}</p>}
      </div>
      {children && (
        <div className="grid grid-cols-1 gap-4 rounded-xl border border-line bg-raised p-5">
          {children}
        </div>
      )}
      {foot && <p className="text-center text-muted">{foot}</p>}
    </div>
  );
}
