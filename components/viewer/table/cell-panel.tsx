import { ChevronLeft, ChevronRight, Copy, X } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '@/lib/shared/units/count';
import { IconButton } from '../controls/icon-button';
import { marked } from './cell-text';

/** A browser lays out this much wrapped text without a pause. */
const PART_CHARACTERS = 10_000;

interface CellPanelProps {
  label: string;
  text: string;
  onCopy(): void;
  onClose(): void;
}

/** The whole of the chosen cell, of which the grid may show only the start. */
export function CellPanel({ label, text, onCopy, onClose }: CellPanelProps) {
  const [part, setPart] = useState(0);
  const parts = Math.ceil(text.length / PART_CHARACTERS);
  const startOf = (index: number) => {
    const at = index * PART_CHARACTERS;
    return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
  };
  return (
    <section aria-label="Cell" className="table-cell-panel">
      <div>
        <p>{label}</p>
        {parts > 1 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Previous part"
              onClick={() => setPart((part + parts - 1) % parts)}
            />
            <output>
              {formatCount(part + 1)} of {formatCount(parts)}
            </output>
            <IconButton
              icon={ChevronRight}
              label="Next part"
              onClick={() => setPart((part + 1) % parts)}
            />
          </>
        )}
        <IconButton icon={Copy} label="Copy cell" showsLabel onClick={onCopy} />
        <IconButton icon={X} label="Close cell" onClick={onClose} />
      </div>
      <pre key={part} dir="auto" tabIndex={0}>
        {marked(text.slice(startOf(part), startOf(part + 1)))}
      </pre>
    </section>
  );
}
