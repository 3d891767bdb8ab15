// Any call may turn out to change a 卷 at 定稿. None needs to know: it is refused before it has changed
// anything, the window is asked, and the call is made again.
import { Refusal } from '../../core/messages/refusal';
import { FinalVolumes } from '../document/final';
import type { Connection } from './connection';

type Call = (...args: never[]) => Promise<unknown>;

export function askingFirst<Api extends Record<string, Call>>(
  connection: Connection,
  api: Api,
): Api {
  const asking =
    (call: Call): Call =>
    (...args) =>
      call(...args).catch(async (error: unknown) => {
        if (!(error instanceof FinalVolumes)) throw error;
        if (!(await connection.mayChange(error.volumes.map(({ title }) => title))))
          throw new Refusal('cancelled');
        return connection.alongside(error.book, ({ document }) =>
          document.despiteFinal(() => call(...args)),
        );
      });
  return Object.fromEntries(Object.entries(api).map(([name, call]) => [name, asking(call)])) as Api;
}
