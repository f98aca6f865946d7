import { type RichView, type View, VIEW_NAMES } from '../views';

interface ViewSwitchProps {
  rich: RichView;
  view: View;
  onChange(view: View): void;
}

export function ViewSwitch({ rich, view, onChange }: ViewSwitchProps) {
  return (
    <div
      role="group"
      aria-label="View"
      className="flex shrink-0 rounded-lg bg-hover p-0.5 text-[13px] noscript:hidden"
    >
      {[rich, 'source' as const].map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === view}
          onClick={() => onChange(option)}
          className="h-7 cursor-pointer rounded-md px-2 font-medium text-muted hover:text-ink aria-pressed:bg-page aria-pressed:text-ink aria-pressed:shadow-xs sm:px-2.5"
        >
          {VIEW_NAMES[option]}
        </button>
      ))}
    </div>
  );
}
