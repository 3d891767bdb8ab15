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

const RESTART_MS = 300;

const fork = (bundle: string, serviceName: string): UtilityProcess =>
  utilityProcess.fork(join(__dirname, bundle), [], { serviceName });

/** The engine's process and its inference processes. The engine comes back whenever it dies. */
export class Engine {
  private process!: UtilityProcess;
  private api!: EngineProcessApi;
  private readonly inference = new Map<number, UtilityProcess>();
  private quitting = false;

  constructor(
    private readonly desktop: Desktop,
    private readonly restarted: () => void,
  ) {
    this.start();
  }

  private handOver(handover: Handover): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain();
    this.process.postMessage(handover, [port1]);
    return port2;
  }

  private start(): void {
    this.process = fork('electron-engine.cjs', 'Judou engine');
    this.api = callsOver<EngineProcessApi, MainApi>(portChannel(this.handOver({ to: 'main' })), {
      ...this.desktop,
      startInference: (id) => {
        const child = fork('electron-inference.cjs', 'Judou inference');
        this.inference.set(id, child);
        child.postMessage(null, [this.handOver({ to: 'inference', id })]);
      },
      stopInference: (id) => void this.inference.get(id)?.kill(),
    });
    this.process.on('exit', () => {
      for (const child of this.inference.values()) child.kill();
      this.inference.clear();
      setTimeout(() => {
        if (this.quitting) return;
        this.start();
        this.restarted();
      }, RESTART_MS);
    });
  }

  portForWindow(): MessagePortMain {
    return this.handOver({ to: 'window' });
  }

  open(path: string): void {
    this.api.openPath(path).catch(() => undefined);
  }

  /** Every edit is already on disk. This only lets the library fold its log away. */
  async quit(): Promise<void> {
    this.quitting = true;
    await Promise.race([
      this.api.close().catch(() => undefined),
      new Promise((resolve) => setTimeout(resolve, 2000)),
    ]);
  }
}
