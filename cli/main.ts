import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../core/messages/refusal';
import { version } from '../package.json';
import { classifyCommand } from './classify';
import { collateCommand } from './collate';
import { compareCommand } from './compare';
import { fitToConsole } from './console';
import { devicesCommand } from './devices';
import { evaluateCommand } from './evaluate';
import { exportCommand } from './export';
import { indexCommand } from './indexing';
import { learnCommand } from './learn';
import { mergeCommand } from './merge';
import { ocrCommand } from './ocr';
import { parallelsCommand } from './parallels';
import { punctuateCommand } from './punctuate';
import { serveCommand } from './serve';
import { say, WrongCall } from './terminal';
import { transferCommand } from './transfer';

// Left to itself, V8 lets garbage grow to several times the size of a long book.
setFlagsFromString('--heap-growing-percent=20');

fitToConsole();

const program = new Command('judou')
  .description('Punctuate Classical Chinese, offline')
  .version(version)
  .exitOverride();
for (const command of [
  punctuateCommand,
  ocrCommand,
  evaluateCommand,
  transferCommand,
  compareCommand,
  collateCommand,
  mergeCommand,
  indexCommand,
  parallelsCommand,
  learnCommand,
  classifyCommand,
  exportCommand,
  serveCommand,
  devicesCommand,
])
  program.addCommand(command().exitOverride());

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had enough.
  if (error.code !== 'EPIPE') say(`standard output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode && 2);
  say(messageOf(error));
  process.exitCode = error instanceof WrongCall ? 2 : 1;
});
