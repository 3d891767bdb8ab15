// The README's lines, run as they stand by the npm that comes with Node 20 and 22.
import { exec } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { read, ROOT, scratch } from '../support/files';

const tools = scratch();
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|ONNXRUNTIME_)/.test(name)),
);
// A user has the machine's own Node, and none of this checkout's programs.
env.PATH = [
  join(tools, 'node_modules', '.bin'),
  ...env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules')),
].join(delimiter);
env.npm_config_prefer_offline = 'true';

const run = async (line, cwd) => (await promisify(exec)(line, { cwd, env })).stdout;
const readmeLine = (part) =>
  read(ROOT, 'README.md')
    .split('\n')
    .find((line) => /^np[mx] /.test(line) && line.includes(part));

beforeAll(() => run('npm install --prefix . npm@10.8.2 npm-11@npm:npm@11', tools));

async function expectToInstall(line) {
  const folder = scratch();
  expect(await run('npm --version', folder)).toMatch(/^10\./);
  await run(line, folder);
  expect(existsSync(join(folder, 'node_modules/better-sqlite3/build')), 'node-gyp ran').toBe(false);
  expect(await run(readmeLine('--text'), folder)).toMatch(/^三人行，.*。\n$/);
  const program = `require('judou').openJudou().then((judou) => judou.punctuate('三人行必有我師焉')).then(console.log)`;
  expect(await run(`node -e "${program}"`, folder)).toMatch(/^三人行，/);
  expect(readdirSync(join(folder, 'node_modules/judou/dist'))).toEqual(
    expect.arrayContaining(['renderer', 'types']),
  );
}

test('the tarball installs outside the checkout, and punctuates', async () => {
  // npm 10 would build again, under the other tests' feet.
  const npm = join(tools, 'node_modules/npm-11/bin/npm-cli.js');
  const name = await run(`node "${npm}" pack --ignore-scripts --pack-destination "${tools}"`, ROOT);
  await expectToInstall(readmeLine('.tgz').replace(/\S+$/, join(tools, name.trim())));
});

// It builds the whole app again, for which CI has no time.
test.skipIf(process.env.CI)(
  'the last commit installs from its git URL, and punctuates',
  async () => {
    // npm clones every past model, and does it twice, so it is given the last commit alone.
    const alone = scratch();
    const git = async (call, folder = alone) => (await run(`git ${call}`, folder)).trim();
    await git('init --bare');
    const objects = await git('rev-parse --path-format=absolute --git-path objects', ROOT);
    writeFileSync(join(alone, 'objects/info/alternates'), objects);
    const tree = await git('rev-parse "HEAD^{tree}"', ROOT);
    const commit = await git(`-c user.name=test -c user.email=test commit-tree -m alone ${tree}`);
    await git(`update-ref HEAD ${commit}`);
    await git('config pack.window 0');
    await expectToInstall(readmeLine('git+file').replace(/\S+$/, `git+${pathToFileURL(alone)}`));
  },
);
