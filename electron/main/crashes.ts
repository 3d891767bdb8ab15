import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../../engine/paths';

const MOST = 3;
const WITHIN_MS = 600_000;

export const crashLog = (): string => join(homeFolder(), 'crashes.log');

/** The recent crashes of one process. One that keeps crashing is not started again unasked. */
export class Crashes {
  private times: number[] = [];

  constructor(private readonly name: string) {}

  note(detail: string): void {
    const now = performance.now();
    this.times = [...this.times.filter((time) => now - time < WITHIN_MS), now];
    try {
      appendFileSync(crashLog(), `${new Date().toISOString()} ${this.name}: ${detail}\n`);
    } catch {
      // A full disk may be the very cause, and the window must still be told.
    }
  }

  get tooMany(): boolean {
    return this.times.length >= MOST;
  }

  forget(): void {
    this.times = [];
  }
}
