// Two libraries that have one book, and send each other its file.
import { apiOf } from '../../engine/api';
import { Connection } from '../../engine/api/connection';
import { startEngine } from './engine';

/** The engine with a name, and with what a merge needs. `id` is the book that was last shown. */
export async function startEditor(name, home?) {
  const engine = await startEngine(home);
  await engine.api.nameAuthor(name);
  const window = { asked: [] as string[][], agrees: false };
  const mayChange = async (titles) => (window.asked.push(titles), window.agrees);
  const api = apiOf(new Connection(engine.services, () => undefined, mayChange));
  const editor = {
    ...{ ...engine, api, window, id: 0 },
    begin: async (text, file = '師說.txt') => (editor.id = await engine.open(text, file)),
    receive: async (file) => (editor.id = await engine.show((await api.addBooks([file], {}))[0])),
    file: () => api.exportData(editor.id, 'book', {}),
    remark: (words, remark) => engine.run({ type: 'remark', ...engine.over(words), remark }),
    /** As when the file is opened, so that the library must find the book. */
    async take(file) {
      const offer = await api.mergeOffer(file);
      await api.merge(offer.token);
      return offer;
    },
    async conflicts() {
      const ids = (await api.conflicts(editor.id)).map(({ id }) => id);
      return api.describeConflicts(editor.id, ids);
    },
  };
  return editor;
}

export async function startColleagues(text, file?) {
  const [wang, duan] = [await startEditor('王念孫'), await startEditor('段玉裁')];
  await wang.begin(text, file);
  await duan.receive(await wang.file());
  return [wang, duan] as const;
}
