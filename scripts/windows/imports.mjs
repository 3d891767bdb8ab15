// Checks that a Windows build will load on a clean PC.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** Microsoft's C++ runtime. A developer's PC has it in System32, but it is no part of Windows. */
export const REDISTRIBUTABLE = /^(msvc[pr]|vcruntime|vccorlib|vcomp|vcamp|concrt|mfc)\d{3}/i;

const OF_WINDOWS = new Set(
  `advapi32 bcrypt bcryptprimitives cfgmgr32 crypt32 d3d11 d3d12 dbghelp dxcore dxgi gdi32 iphlpapi
  kernel32 ntdll ole32 oleaut32 setupapi shell32 shlwapi user32 userenv version winhttp winmm ws2_32`
    .split(/\s+/)
    .map((name) => `${name}.dll`),
);

const isOfWindows = (name) =>
  /^(api|ext)-ms-win-/.test(name) ||
  OF_WINDOWS.has(name) ||
  (process.platform === 'win32' &&
    !REDISTRIBUTABLE.test(name) &&
    existsSync(join(process.env.SystemRoot, 'System32', name)));

/** For each of the two tables: its place among the data directories, an entry's size, and its name's offset. */
const IMPORT_TABLES = [
  [1, 20, 12],
  [13, 32, 4],
];

/** The DLLs that a PE file names, at once or on first use, and the version of the tools that built it. */
export function readBinary(path) {
  const bytes = readFileSync(path);
  const header = bytes.readUInt32LE(0x3c);
  const optional = header + 24;
  const directories = optional + (bytes.readUInt16LE(optional) === 0x20b ? 112 : 96);
  const sections = Array.from({ length: bytes.readUInt16LE(header + 6) }, (_, nth) => {
    const at = optional + bytes.readUInt16LE(header + 20) + 40 * nth;
    return { address: bytes.readUInt32LE(at + 12), offset: bytes.readUInt32LE(at + 20) };
  });
  const offsetOf = (wanted) => {
    const { address, offset } = sections.findLast((section) => section.address <= wanted);
    return wanted - address + offset;
  };
  const imports = [];
  for (const [directory, size, name] of IMPORT_TABLES) {
    const table = bytes.readUInt32LE(directories + 8 * directory);
    for (let at = table && offsetOf(table); at && bytes.readUInt32LE(at + name); at += size) {
      const start = offsetOf(bytes.readUInt32LE(at + name));
      imports.push(bytes.toString('latin1', start, bytes.indexOf(0, start)).toLowerCase());
    }
  }
  return { imports, toolset: [bytes[optional + 2], bytes[optional + 3]] };
}

/** Major and minor, from the fixed part of a file's version resource. */
function versionOf(path) {
  const bytes = readFileSync(path);
  const at = bytes.lastIndexOf(Buffer.from('bd04effe', 'hex'));
  return [bytes.readUInt16LE(at + 10), bytes.readUInt16LE(at + 8)];
}

export const binariesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(exe|dll|node)$/i.test(name))
    .map((name) => join(folder, name));

/** Windows looks beside a binary for what it imports, and then among its own files. */
export function unmetImports(folder) {
  return binariesIn(folder).flatMap((path) => {
    const { imports, toolset } = readBinary(path);
    const beside = new Map(
      readdirSync(dirname(path)).map((name) => [name.toLowerCase(), join(dirname(path), name)]),
    );
    const problemWith = (name) => {
      // An addon's "node.exe" is whichever program loads it.
      if (isOfWindows(name) || (name === 'node.exe' && path.endsWith('.node'))) return undefined;
      if (!beside.has(name)) return 'is neither shipped beside it nor part of Windows';
      if (!REDISTRIBUTABLE.test(name)) return undefined;
      const [major, minor] = versionOf(beside.get(name));
      return (major - toolset[0] || minor - toolset[1]) < 0
        ? `is ${major}.${minor}, and must be ${toolset.join('.')} or later`
        : undefined;
    };
    return imports.flatMap((name) => {
      const problem = problemWith(name);
      return problem ? `${relative(folder, path)}: ${name} ${problem}` : [];
    });
  });
}
