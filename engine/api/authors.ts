import { authorName } from '../../rpc/schemas';
import { AuthorStore } from '../library/authors';
import { checked } from './checked';
import type { Connection } from './connection';

export const authorsApi = ({ services }: Connection) => ({
  /** The library's own is first. */
  authors: checked([], () => new AuthorStore(services.db).all()),
  nameAuthor: checked([authorName], (name) => new AuthorStore(services.db).rename(name)),
});
