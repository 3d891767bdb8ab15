// What every screen shares.
import { phrase } from '../../core/messages/phrase';
import { messageOf, phraseOf, type Phrase } from '../../core/messages/refusal';
import type { Preferences } from '../../rpc/schemas';
import type { Message } from '../locales';
import { bridge, engine, listen, type Result } from './engine';

export interface Notice {
  /** A string is already in the window's language. */
  readonly text: string | Phrase;
  readonly problem: boolean;
  readonly undo?: () => void;
}

/** A file whose encoding the scholar is being asked for. */
export interface Undecided {
  readonly question: NonNullable<Result<'encodingQuestion'>>;
  readonly answer: (encoding: string) => unknown;
}

const NOTICE_MS = 6000;

class App {
  started = $state.raw<Result<'start'>>();
  preferences = $state.raw<Preferences>(undefined!);
  device = $state<Result<'start'>['device']>('cpu');
  batches = $state.raw<Result<'start'>['batches']>({ jobs: [], paused: false });
  connected = $state(true);
  /** The crash log's path, once the engine has been given up on. */
  halted = $state<string | null>(null);
  /** The screen, and for the editor the book's number. It is kept in the address. */
  route = $state(location.hash.split('/').slice(1));
  dialog = $state<string | null>(null);
  undecided = $state.raw<Undecided>();
  notices = $state.raw<readonly Notice[]>([]);
  work = $state<{ title: Message; share: number | null } | null>(null);
  /** What the screen must finish before another takes its place. */
  beforeLeaving: (() => Promise<void>) | undefined;

  constructor() {
    window.addEventListener('hashchange', async () => {
      await this.beforeLeaving?.();
      this.route = location.hash.split('/').slice(1);
    });
    listen((event) => {
      if (event.kind === 'connected') this.reconnect();
      else if (event.kind === 'halted') [this.halted, this.dialog] = [event.log, null];
      else if (event.kind === 'disconnected') this.connected = false;
      else if (event.kind === 'reopened') this.startAfresh();
      else if (event.kind === 'open') this.go('book', event.book);
      else if (event.kind === 'problem') this.complain(event.message);
      else if (event.kind === 'batches') this.batches = event;
      else if (event.kind === 'working' && this.work) this.work.share = event.share;
      else if (event.kind === 'device') {
        this.device = event.device;
        if (event.failure) this.complain(event.failure);
      }
    });
  }

  async start(): Promise<void> {
    const started = await engine.start();
    ({ preferences: this.preferences, device: this.device, batches: this.batches } = started);
    [this.started, this.connected] = [started, true];
  }

  private reconnect(): void {
    if (bridge && this.started && !this.halted)
      this.say(phrase('The engine stopped, and was started again. Your edits are saved.'));
    this.halted = null;
    void this.attempt(() => this.start());
  }

  /** After a restore, a book's number may be another book's. */
  private startAfresh(): void {
    this.go();
    void this.attempt(() => this.start());
  }

  go(...route: (string | number)[]): void {
    this.dialog = null;
    location.hash = `#/${route.join('/')}`;
  }

  dismiss(notice: Notice): void {
    this.notices = this.notices.filter((other) => other !== notice);
  }

  say(text: Notice['text'], undo?: () => void): void {
    const notice = { text, problem: false, undo };
    this.notices = [...this.notices.filter(({ problem }) => problem), notice];
    setTimeout(() => this.dismiss(notice), NOTICE_MS);
  }

  /** A report stays until it is dismissed, or something else is said. */
  tell(text: string): void {
    this.notices = [...this.notices.filter(({ problem }) => problem), { text, problem: false }];
  }

  /** A problem stays until it is dismissed. */
  complain(text: Notice['text']): void {
    const isNew = (other: Notice): boolean => JSON.stringify(other.text) !== JSON.stringify(text);
    this.notices = [...this.notices.filter(isNew).slice(-2), { text, problem: true }];
  }

  /** Shows what goes wrong, and then gives undefined. With a title, it shows progress meanwhile. */
  async attempt<T>(run: () => Promise<T>, title?: Message): Promise<T | undefined> {
    if (title) this.work = { title, share: null };
    try {
      return await run();
    } catch (error) {
      if (messageOf(error) !== 'cancelled') this.complain(phraseOf(error));
      return undefined;
    } finally {
      if (title) this.work = null;
    }
  }

  async prefer(change: Partial<Preferences>): Promise<void> {
    const before = this.preferences;
    this.preferences = { ...before, ...change };
    const saved = await this.attempt(() => engine.setPreferences(change).then(() => true));
    // The look of the page may change even where it cannot be saved.
    if (!saved)
      this.preferences = { ...this.preferences, device: before.device, model: before.model };
  }
}

export const app = new App();
