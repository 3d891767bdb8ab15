// What some work must ask before it goes on. It is asked over whatever dialog began the work.
import { listen } from './engine';

export type Subject =
  | { readonly kind: 'name' }
  | { readonly kind: 'final'; readonly titles: readonly string[] }
  | { readonly kind: 'unfinished'; readonly title: string; readonly share: number };

export type Question = Subject & { readonly answer: (yes: boolean) => void };

class Questions {
  private waiting = $state.raw<readonly Question[]>([]);
  readonly first: Question | undefined = $derived(this.waiting[0]);

  constructor() {
    listen((event) => {
      if (event.kind === 'final') void this.ask(event).then(event.answer);
      // The work that asked is gone with its engine.
      else if (event.kind === 'disconnected') for (const { answer } of this.waiting) answer(false);
    });
  }

  ask(subject: Subject): Promise<boolean> {
    return new Promise((resolve) => {
      const answer = (yes: boolean): void => {
        this.waiting = this.waiting.filter((other) => other.answer !== answer);
        resolve(yes);
      };
      this.waiting = [...this.waiting, { ...subject, answer }];
    });
  }
}

export const questions = new Questions();
