import type { ReactNode } from 'react';

interface Props {
  id: string;
  title: string;
  children: ReactNode;
}

/** A call, a topic or a type, under a heading that links to it. */
export function Part({ id, title, children }: Props) {
  return (
    <article id={id}>
      <h3>
        <a href={`#${id}`}>{title}</a>
      </h3>
      {children}
    </article>
  );
}

export function Group({ id, title, children }: Props) {
  return (
    <section id={id}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
