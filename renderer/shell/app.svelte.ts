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
  /** The book or screen that it is shown in, as `screenNow` names it. Null is all of them. */
  readonly screen: string | null;
  /** The dialog that was open when it was raised, and that shows it for as long as it is. */
  readonly dialog: string | null;
}

/** A file whose encoding the scholar is being asked for. */
export interface Undecided {
  readonly question: NonNullable<Result<'encodingQuestion'>>;
  readonly answer: (encoding: string) => unknown;
}

const NOTICE_MS = 6000;
const MOST_PROBLEMS = 3;

const routeNow = (): string[] => location.hash.split('/').slice(1);

/** The screen that is shown, or that `go` has set out for. */
const screenNow = (): string => routeNow().join('/');

/** For the report of work that may end after the scholar has left its book. */
export const screenOfBook = (id: number): string => `book/${id}`;

class App {
  started = $state.raw<Result<'start'>>();
  preferences = $state.raw<Preferences>(undefined!);
  device = $state<Result<'start'>['device']>('cpu');
  batches = $state.raw<Result<'start'>['batches']>({ jobs: [], paused: false });
  references = $state.raw<Result<'start'>['references']>(undefined!);
  connected = $state(true);
  /** The crash log's path, once the engine has been given up on. */
  halted = $state<string | null>(null);
  /** The screen, and for the editor the book's number. It is kept in the address. */
  route = $state(routeNow());
  dialog = $state<string | null>(null);
  undecided = $state.raw<Undecided>();
  /** The scan that the dialog of that name asks about, once one is chosen. */
  scan = $state.raw<Result<'chooseScan'>>();
  /** The book that the Rename dialog is for. */
  renaming = $state.raw({ id: 0, title: '' });
  private raised = $state.raw<readonly Notice[]>([]);
  /** Those of the screen that is shown. The others wait in theirs. */
  readonly notices = $derived(
    this.raised.filter(({ screen }) => screen === null || screen === this.route.join('/')),
  );
  work = $state<{ title: Message; share: number | null } | null>(null);
  /** What the screen must finish before another takes its place. */
  beforeLeaving: (() => Promise<void>) | undefined;
  /** Set by a screen that has its own use for a dropped file. Elsewhere it becomes a book. */
  takeDrop: ((files: File[]) => unknown) | undefined;

  constructor() {
    window.addEventListener('hashchange', async () => {
      await this.beforeLeaving?.();
      this.route = routeNow();
    });
    listen((event) => {
      if (event.kind === 'connected') this.reconnect();
      else if (event.kind === 'halted') [this.halted, this.dialog] = [event.log, null];
      else if (event.kind === 'disconnected') this.connected = false;
      else if (event.kind === 'reopened') this.startAfresh();
      else if (event.kind === 'open') this.go('book', event.book);
      else if (event.kind === 'scan') this.askAbout(event.scan);
      else if (event.kind === 'problem')
        this.complain(event.message, event.everywhere ? null : screenNow());
      else if (event.kind === 'batches') this.batches = event;
      else if (event.kind === 'references') this.references = event.status;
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
    [this.started, this.references, this.connected] = [started, started.references, true];
  }

  private reconnect(): void {
    if (bridge && this.started && !this.halted)
      this.say(phrase('The engine stopped, and was started again. Your edits are saved.'));
    this.halted = null;
    void this.attempt(() => this.start());
  }

  /** After a restore, a book's number may be another book's. */
  private startAfresh(): void {
    this.raised = this.raised.filter(({ screen }) => !screen?.startsWith('book/'));
    this.go();
    void this.attempt(() => this.start());
  }

  go(...route: (string | number)[]): void {
    this.dialog = null;
    location.hash = `#/${route.join('/')}`;
  }

  /** Asks which pages of a scan to recognise or, without one, for the scan. */
  askAbout(scan?: App['scan']): void {
    [this.scan, this.dialog] = [scan, 'scan'];
  }

  /** Leaves a book that did not open for the library, with the notices that say why. */
  retreat(book: number): void {
    const left = screenOfBook(book);
    this.raised = this.raised.map((one) => (one.screen === left ? { ...one, screen: '' } : one));
    if (screenNow() === left) this.go();
  }

  dismiss(notice: Notice): void {
    this.raised = this.raised.filter((other) => other !== notice);
  }

  /** What went wrong in the open dialog is no longer true once the scholar tries again. */
  dismissInDialog(): void {
    this.raised = this.raised.filter(({ dialog, problem }) => !problem || dialog !== this.dialog);
  }

  dismissProblems(screen = screenNow()): void {
    this.raised = this.raised.filter((one) => !one.problem || one.screen !== screen);
  }

  /** It takes the place of whatever else was said in its screen, problems aside. */
  private report(notice: Notice): void {
    const stays = ({ problem, screen }: Notice): boolean => problem || screen !== notice.screen;
    this.raised = [...this.raised.filter(stays), notice];
  }

  say(text: Notice['text'], undo?: () => void, screen = screenNow()): void {
    const notice = { text, problem: false, undo, screen, dialog: this.dialog };
    this.report(notice);
    setTimeout(() => this.dismiss(notice), NOTICE_MS);
  }

  /** A report stays until it is dismissed, or something else is said. */
  tell(text: string, screen = screenNow()): void {
    this.report({ text, problem: false, screen, dialog: this.dialog });
  }

  /** A problem stays until it is dismissed. */
  complain(text: Notice['text'], screen: Notice['screen'] = screenNow()): void {
    const isNew = (other: Notice): boolean => JSON.stringify(other.text) !== JSON.stringify(text);
    const beside = this.raised.filter((other) => other.screen === screen && isNew(other));
    this.raised = [
      ...this.raised.filter((other) => other.screen !== screen),
      ...beside.slice(1 - MOST_PROBLEMS),
      { text, problem: true, screen, dialog: this.dialog },
    ];
  }

  /**
   * Shows what goes wrong, in the screen where the work began, and then gives undefined. With a
   * title, it shows progress meanwhile.
   */
  async attempt<T>(run: () => Promise<T>, title?: Message): Promise<T | undefined> {
    const screen = screenNow();
    if (title) this.work = { title, share: null };
    try {
      return await run();
    } catch (error) {
      if (messageOf(error) !== 'cancelled') this.complain(phraseOf(error), screen);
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
