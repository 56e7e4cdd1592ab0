// The site's IndexedDB databases, and the one way to read and write them.

const VERSION = 1;
/** The store's file: numbered chunks, and a head. */
export const CHUNKS = /* data */ "chunks";
/** What the device held before each saved file was opened, by time. */
export const SET_ASIDE = /* data */ "set-aside";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @template T @param {IDBTransaction} transaction
 * @param {(store: IDBObjectStore) => T} work @returns {Promise<Awaited<T>>}
 */
function finished(transaction, work) {
  const store = transaction.objectStore(transaction.objectStoreNames[0]);
  return new Promise((resolve, reject) => {
    const result = Promise.resolve(store).then(work);
    transaction.oncomplete = () => resolve(Promise.resolve(result));
    transaction.onabort = () => reject(transaction.error);
    result.catch((error) => {
      reject(error);
      // A request that fails aborts its transaction by itself.
      if (!transaction.error) transaction.abort();
    });
  });
}

/**
 * Return a function that does some work on an object store, all or nothing,
 * and waits until the work is on the disk.
 * @param {string} databaseName @param {string[]} storeNames
 */
export function connect(databaseName, storeNames) {
  /** @type {Promise<IDBDatabase> | null} */
  let opened = null;

  function open() {
    const request = indexedDB.open(databaseName, VERSION);
    request.onupgradeneeded = () => {
      for (const name of storeNames) request.result.createObjectStore(name);
    };
    return resultOf(request).then((database) => {
      // An open connection would keep a later Parlour from upgrading.
      database.onversionchange = database.onclose = () => {
        database.close();
        opened = null;
      };
      return database;
    });
  }

  /**
   * @template T @param {string} name @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work @returns {Promise<Awaited<T>>}
   */
  return async function transact(name, mode, work) {
    opened ??= open();
    const connection = opened;
    try {
      const options = /** @type {const} */ ({ durability: "strict" });
      const transaction = (await connection).transaction(name, mode, options);
      return await finished(transaction, work);
    } catch (error) {
      // Safari can lose a connection while a page is out of sight.
      opened = null;
      await connection.then((database) => database.close());
      throw error;
    }
  };
}

/**
 * Connect to the database that holds the store and set-aside files.
 * @param {string} home The site's address, since sites can share an origin.
 */
export const databaseOf = (home) =>
  connect(`parlour.${new URL(home).pathname}`, [CHUNKS, SET_ASIDE]);
