import { expect, test } from 'vitest';
import { createBudgets } from './budgets';

const MIB = 2 ** 20;

test.each(['uploadBytes', 'downloadBytes'])(
  'at its smallest, %s has room for one address’s largest paste, and for others',
  (name) => {
    const sizes = {
      maxPasteBytes: 10 * MIB,
      uploadMemoryBytes: 20 * MIB,
      downloadMemoryBytes: 20 * MIB,
    };
    const budget = createBudgets({ ...sizes, limitsByAddress: true })[name];
    budget.take('a', 10.5 * MIB);
    expect(() => budget.take('a', 5 * MIB)).toThrow('Your IP address');
    expect(() => budget.take('b', 5 * MIB)).not.toThrow();
  },
);
