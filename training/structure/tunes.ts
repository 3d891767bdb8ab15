// Given the tables of tunes and of variants, unpacked, prints `core/structure/tunes.json`.
import { readFileSync } from 'node:fs';

interface Tune {
  readonly tune: string;
  readonly names: readonly string[];
  readonly patterns: readonly { readonly lines: string; readonly count: number }[];
}

/** Common names that the table lacks. */
const ALIASES: Record<string, string> = {
  鷓鴣天: '思佳客 思越人 半死桐',
  念奴嬌: '百字令 百字謠 酹江月 壺中天 大江東去 湘月',
  賀新郎: '金縷曲 賀新涼 金縷歌 乳燕飛 貂裘換酒',
  蝶戀花: '鳳棲梧 鵲踏枝 一籮金 黃金縷',
  採桑子: '采桑子 醜奴兒 羅敷媚 羅敷艷歌',
  憶江南: '望江南 夢江南 江南好 望江梅',
  浪淘沙令: '浪淘沙 賣花聲 過龍門',
  憶秦娥: '秦樓月',
  相見歡: '烏夜啼 上西樓',
  浣溪沙: '浣溪紗 浣紗溪',
  山花子: '攤破浣溪沙 南唐浣溪沙',
  摸魚兒: '摸魚子 買陂塘 邁陂塘',
  齊天樂: '臺城路',
  玉樓春: '木蘭花',
  減字木蘭花: '減蘭',
  南歌子: '南柯子',
  江城子: '江神子',
  唐多令: '糖多令 南樓令',
  菩薩蠻: '重疊金 子夜歌',
  高陽臺: '慶春澤',
};

const [tunesPath, variantsPath] = process.argv.slice(2) as [string, string];
const tunes = JSON.parse(readFileSync(tunesPath, 'utf8')) as Tune[];
const variants = readFileSync(variantsPath, 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t') as [string, string]);

// Names are so few that every kind of variant can be folded, even a doubtful one.
const parents = new Map<string, string>();
const rootOf = (form: string): string => (parents.has(form) ? rootOf(parents.get(form)!) : form);
for (const [form, standard] of variants)
  if (rootOf(form) !== rootOf(standard)) parents.set(rootOf(form), rootOf(standard));
const folded = (name: string): string => Array.from(name, rootOf).join('');

const tuneCalled = new Map(tunes.map((tune) => [folded(tune.tune), tune]));
const sharing = new Map<string, Set<Tune>>();
const add = (name: string, tune: Tune | undefined): void => {
  if (tune) sharing.set(folded(name), (sharing.get(folded(name)) ?? new Set<Tune>()).add(tune));
};
for (const tune of tunes) for (const name of [tune.tune, ...tune.names]) add(name, tune);
for (const [tune, aliases] of Object.entries(ALIASES))
  for (const alias of aliases.split(' ')) add(alias, tuneCalled.get(folded(tune)));
// 令, 慢 and 近 are often left off.
for (const tune of tunes) if (/..[令慢近引]$/.test(tune.tune)) add(tune.tune.slice(0, -1), tune);

const names = Object.fromEntries(
  [...sharing].map(([name, all]) => [name, Array.from(all, ({ tune }) => tune).join('/')]),
);
const used = new Set(Object.keys(names).join(''));
console.log(
  JSON.stringify({
    forms: Object.fromEntries(
      [...parents.keys()].map((form) => [form, rootOf(form)]).filter(([, root]) => used.has(root!)),
    ),
    names,
    patterns: Object.fromEntries(
      tunes.map(({ tune, patterns }) => [
        tune,
        [...new Set(patterns.map(({ lines, count }) => `${lines}×${count}`))].join(' '),
      ]),
    ),
  }),
);
