// Names as rows of folders and items.

/**
 * @template T
 * @typedef {object} Folder
 * @property {string} path With a slash after it.
 * @property {Map<string, Folder<T>>} folders
 * @property {T[]} own Those directly in it.
 * @property {T[]} items All that it holds.
 */

/**
 * @template T
 * @typedef {{label: string, depth: number} & ({item: T, folder?: undefined} | {item?: undefined, folder: Folder<T>})} Row
 */

/**
 * Returns a row for each folder, followed by what is in it unless it is closed.
 * @template {{name: string}} T
 * @param {T[]} items
 * @param {Set<string>} closed The paths of folders.
 */
export function rowsOf(items, closed) {
  /** @type {(path: string) => Folder<T>} */
  const newFolder = (path) => ({ path, folders: new Map(), own: [], items: [] });
  const root = newFolder("");
  /** @type {Map<string, Folder<T>[]>} For each path, the folders from the root down to it. */
  const chains = new Map([["", [root]]]);
  /** @type {(path: string) => Folder<T>[]} */
  const chainTo = (path) => {
    const known = chains.get(path);
    if (known) return known;
    const above = chainTo(path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1));
    const [parent, folder] = [above[above.length - 1], newFolder(path)];
    parent.folders.set(path.slice(parent.path.length, -1), folder);
    chains.set(path, [...above, folder]);
    return chainTo(path);
  };
  for (const item of items) {
    const chain = chainTo(item.name.slice(0, item.name.lastIndexOf("/") + 1));
    for (const folder of chain) folder.items.push(item);
    chain[chain.length - 1].own.push(item);
  }
  /** @type {Row<T>[]} */
  const rows = [];
  const add = (/** @type {Folder<T>} */ { path, folders, own }, /** @type {number} */ depth) => {
    for (const [label, folder] of folders) {
      rows.push({ label, depth, folder });
      if (!closed.has(folder.path)) add(folder, depth + 1);
    }
    for (const item of own) rows.push({ label: item.name.slice(path.length), depth, item });
  };
  add(root, 0);
  return rows;
}
