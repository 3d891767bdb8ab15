import { join } from 'node:path';
import {
  MessageChannelMain,
  utilityProcess,
  type MessagePortMain,
  type UtilityProcess,
} from 'electron';
import { callsOver } from '../../rpc/channel';
import type { Desktop } from '../../engine/services';
import { portChannel, type EngineProcessApi, type Handover, type MainApi } from '../workers/ports';
import { Crashes } from './crashes';

const RESTART_MS = 300;
const LAST_BACKUP_MS = 30_000;
const LOGGED_CHARACTERS = 4000;

const fork = (bundle: string, serviceName: string, stdio = 'inherit'): UtilityProcess =>
  utilityProcess.fork(join(__dirname, bundle), [], { serviceName, stdio });

/** The engine's process and its inference processes. The engine comes back unless it keeps dying. */
export class Engine {
  private process!: UtilityProcess;
  private api!: EngineProcessApi;
  private readonly inference = new Map<number, UtilityProcess>();
  private readonly crashes = new Crashes('engine');
  private quitting = false;

  constructor(
    private readonly desktop: Desktop,
    /** Called when it has restarted, or halted. */
    private readonly changed: () => void,
  ) {
    this.start();
  }

  private handOver(handover: Handover): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain();
    this.process.postMessage(handover, [port1]);
    return port2;
  }

  private start(): void {
    this.process = fork('electron-engine.cjs', 'Judou engine', 'pipe');
    let lastWords = '';
    this.process.stdout?.resume();
    this.process.stderr?.on('data', (text: Buffer) => {
      lastWords = (lastWords + text.toString()).slice(-LOGGED_CHARACTERS);
    });
    this.api = callsOver<EngineProcessApi, MainApi>(portChannel(this.handOver({ to: 'main' })), {
      ...this.desktop,
      startInference: (id) => {
        const child = fork('electron-inference.cjs', 'Judou inference');
        this.inference.set(id, child);
        child.on('exit', () => this.inference.get(id) === child && this.inference.delete(id));
        child.postMessage(null, [this.handOver({ to: 'inference', id })]);
      },
      stopInference: (id) => void this.inference.get(id)?.kill(),
    });
    this.process.on('exit', (status) => {
      for (const child of this.inference.values()) child.kill();
      this.inference.clear();
      setTimeout(() => {
        if (this.quitting) return;
        this.crashes.note(`status ${status}\n${lastWords}`);
        if (!this.halted) this.start();
        this.changed();
      }, RESTART_MS);
    });
  }

  get halted(): boolean {
    return this.crashes.tooMany;
  }

  revive(): void {
    if (!this.halted) return;
    this.crashes.forget();
    this.start();
    this.changed();
  }

  portForWindow(): MessagePortMain {
    return this.handOver({ to: 'window' });
  }

  open(path: string): void {
    this.api.openPath(path).catch(() => undefined);
  }

  /** Every edit is already on disk. This lets the engine back up the day's work. */
  async quit(): Promise<void> {
    this.quitting = true;
    if (this.halted) return;
    await Promise.race([
      this.api.close().catch(() => undefined),
      new Promise((resolve) => setTimeout(resolve, LAST_BACKUP_MS)),
    ]);
  }
}
