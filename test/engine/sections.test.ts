import { expect, test } from 'vitest';
import { packsOf, sectionsOf } from '../../engine/suggesting/sections';

const segments = (sizes, passage = 0) => sizes.map((to) => ({ cut: { passage, from: 0, to } }));
const sizesOf = (groups) => [...groups].map(({ length }) => length);

test('many short segments share windows', () =>
  expect(
    sizesOf(packsOf(segments([...Array(35).fill(8), 300, ...Array(33).fill(8)]), 100)),
  ).toEqual([11, 11, 11, 2, 1, 11, 11, 11]));

test('a few are read alone', () =>
  expect(sizesOf(packsOf(segments([8, 8, 3]), 100))).toEqual([1, 1, 1]));

test('a section never ends between a text and its notes', () =>
  expect(
    sizesOf(sectionsOf([...segments([40_000]), ...segments([5, 5], 1), ...segments([9])])),
  ).toEqual([3, 1]));
