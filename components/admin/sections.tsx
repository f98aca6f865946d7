const SECTIONS = [
  { path: '/admin', label: 'Queue' },
  { path: '/admin/takedowns', label: 'Takedowns' },
  { path: '/admin/paste', label: 'Look up' },
  { path: '/admin/users', label: 'Users' },
  { path: '/admin/blocks', label: 'Blocks' },
  { path: '/admin/overview', label: 'Overview' },
] as const;

export type AdminPath = (typeof SECTIONS)[number]['path'];

export function Sections({ current }: { current: AdminPath }) {
  return (
    <nav
      aria-label="Moderation"
      className="-mt-5 grid grid-cols-3 border-b border-line text-center sm:flex sm:gap-2"
    >
      {SECTIONS.map(({ path, label }) => (
        <a
          key={path}
          href={path}
          aria-current={path === current ? 'page' : undefined}
          className="-mb-px border-b-2 border-transparent px-1 py-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink sm:px-2"
        >
          {label}
        </a>
      ))}
    </nav>
  );
}
