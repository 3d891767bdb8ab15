// A bundle must carry the licences of the packages in it. Vite does the same for the window.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

export function writeLicences(metafiles, path) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE.exec(input)?.[0] ?? []));
  const sections = [...folders].sort().map((folder) => {
    const read = (file) => readFileSync(join(folder, file), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.|$)/i.test(file));
    return [`## ${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
  });
  writeFileSync(path, `# Licences\n\n${sections.join('\n\n')}\n`);
}
