import { createContext, type Dispatch, type MouseEvent, type SetStateAction } from 'react';
import type { ListedFile } from '../content';
import type { FindState } from '../find/use-find';

type LinkedFile = Pick<ListedFile, 'name' | 'imageUrl'>;

/** What the view of one file is told of the paste's other files. */
export interface AmongFiles {
  /** It lasts from one file to the next. */
  find: [FindState, Dispatch<SetStateAction<FindState>>];
  /** How the search of all the files stands. */
  found: string;
  hasMatchElsewhere: boolean;
  /** Goes to the next or previous file that has a match. */
  stepOut(by: 1 | -1): void;
  /** This file was reached by stepping backwards. */
  startsAtEnd: boolean;
  /** The file that a relative link in this one names. */
  fileAt(path: string): LinkedFile | undefined;
  linkTo(file: LinkedFile): { href: string; onClick(event: MouseEvent): void };
}

/** Null in a paste of one text. */
export const AmongFiles = createContext<AmongFiles | null>(null);
