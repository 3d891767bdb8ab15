import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** ONNX Runtime's telemetry first calls out after about ten seconds. */
export const WATCHED_MS = 30_000;

/** CI never skips, so that it cannot lose these tests unnoticed. */
export const CANNOT_WATCH =
  !process.env.CI &&
  spawnSync('unshare', ['-rn', 'strace', '-o', '/dev/null', 'true']).status !== 0;

/** Runs a program with no network, an empty home and no `CI`, which would turn telemetry off. */
export function watch(folder, command) {
  const [home, trace] = [join(folder, 'home'), join(folder, 'trace')];
  mkdirSync(join(home, 'tmp'), { recursive: true });
  const { PATH, DISPLAY, XAUTHORITY } = process.env;
  const env = { PATH, DISPLAY, XAUTHORITY, HOME: home, TMPDIR: join(home, 'tmp') };
  const strace = ['strace', '-f', '--seccomp-bpf', '-e', 'trace=socket,openat', '-o', trace];
  const child = spawn('unshare', ['-rn', ...strace, ...command], { env, cwd: folder });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].on('data', (text) => (printed[stream] += text));
  const closed = once(child, 'close');
  const calls = () => readFileSync(trace, 'utf8').split('\n');

  return {
    env,
    printed,
    /** Whether a model has been opened, which also shows that the trace reaches that process. */
    hasModel: () =>
      readdirSync(folder).includes('trace') && calls().some((call) => /\.onnx"/.test(call)),
    stop: () => process.kill(parseInt(calls()[0]), 'SIGTERM'),
    async findings() {
      await closed;
      return {
        sockets: calls().filter((call) => call.includes('AF_INET')),
        files: readdirSync(home, { recursive: true, withFileTypes: true })
          .filter((entry) => !entry.isDirectory())
          .map(({ parentPath, name }) => relative(home, join(parentPath, name))),
      };
    },
  };
}
