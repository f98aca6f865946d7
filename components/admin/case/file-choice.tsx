import { formatSize } from '@/lib/shared/units/size';
import { Button } from '../../ui/button';
import { SelectField } from '../../ui/fields';
import { withMarks } from '../inert';

interface FileChoiceProps {
  files: { name: string; size: number }[];
  /** Counted from 1, as `flagged` is. */
  file: number;
  flagged?: number[];
  choose(file: number): void;
}

export function FileChoice({ files, file, flagged = [], choose }: FileChoiceProps) {
  const options = files.map(({ name, size }, at) => ({
    value: String(at + 1),
    label: `${at + 1}. ${flagged.includes(at + 1) ? '(Flagged) ' : ''}${withMarks(name)} · ${formatSize(size)}`,
  }));
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-2">
      <SelectField
        name="file"
        label={`File ${file} of ${files.length}`}
        options={options}
        value={file}
        onChange={({ target }) => choose(Number(target.value))}
      />
      <Button
        aria-keyshortcuts="f"
        title="Shortcut: f"
        onClick={() => choose((file % files.length) + 1)}
      >
        Next file
      </Button>
    </div>
  );
}
