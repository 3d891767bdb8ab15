import type { Guess } from './page';

/** A character that is less sure than this is put to the scholar. */
const DOUBTFUL_BELOW = 0.9;

export const isDoubtful = ({ confidence }: Guess): boolean => confidence < DOUBTFUL_BELOW;
