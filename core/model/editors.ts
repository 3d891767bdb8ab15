/** Habits that editors differ in. `plain` keeps to ， and 。, and `full` uses ； and ！ freely. */
export const EDITORS = ['usual', 'plain', 'full'] as const;
export type Editor = (typeof EDITORS)[number];
