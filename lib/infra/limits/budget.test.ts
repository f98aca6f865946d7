import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from './budget';

test('memory that many share is charged once, until the last lets go', () => {
  const budget = new Budget('things', 10);
  const [first, second] = [budget.take('a', 8, 'one'), budget.take('b', 8, 'one')];
  first();
  expect(() => budget.take('a', 8, 'two')).toThrow('The server has too many things at once.');
  second();
  budget.take('a', 8, 'two');
  expect(budget.used).toBe(8);
});

test('an address gets only its share, even of what another has paid for', () => {
  const budget = new Budget('things', 10, 4);
  budget.take('a', 3, 'one');
  budget.take('b', 2);
  expect(() => budget.take('b', 3, 'one')).toThrow('Your IP address has too many things');
  budget.take(null, 5);
  expect([budget.used, budget.refusals]).toEqual([10, { full: 0, share: 1 }]);
});

test('whatever is taken and given back, twice or in any order, it stays in bounds and ends at zero', () => {
  const step = fc.record({
    address: fc.constantFrom('a', 'b', null),
    amount: fc.integer({ min: 1, max: 6 }),
    isNamed: fc.boolean(),
    giveBack: fc.nat(30),
  });
  const holds = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const budget = new Budget('things', 20, 8);
    const releases = [];
    for (const { address, amount, isNamed, giveBack } of steps) {
      try {
        releases.push(budget.take(address, amount, isNamed ? `of ${amount}` : undefined));
      } catch (error) {
        expect(error.code).toMatch(/^(?:rate_limited|unavailable)$/);
      }
      releases[giveBack]?.();
      expect(budget.used <= 20 && budget.usedBy('a') <= 8).toBe(true);
    }
    for (const release of releases) release();
    expect([budget.used, budget.usedBy('a'), budget.usedBy('b')]).toEqual([0, 0, 0]);
  });
  fc.assert(holds, { seed: 1 });
});

test("an address's work takes turns, holds up no other, and gives its slots back", async () => {
  const budget = new Budget('things', 10, 2);
  const started = [];
  let fail;
  const first = budget.inTurn('a', () => new Promise((_, reject) => (fail = reject)));
  const second = budget.inTurn('a', () => started.push('a'));
  await expect(budget.inTurn('a', () => {})).rejects.toThrow('Your IP address has too many');
  await budget.inTurn('b', () => started.push('b'));
  expect(started).toEqual(['b']);
  fail(new Error('Failed'));
  await Promise.allSettled([first, second]);
  expect([started, budget.used]).toEqual([['b', 'a'], 0]);
});
