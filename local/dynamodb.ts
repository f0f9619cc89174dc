import { once } from 'node:events';
import type { Server } from 'node:http';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import type { CreateTableInput } from '@aws-sdk/client-dynamodb';

interface Database {
  values(options: unknown): { close(): Promise<void> };
}

export interface Store {
  readonly tableDb: {
    get(name: string, done: (error: Error | null, table: object) => void): void;
    put(name: string, table: object, done: (error: Error | null) => void): void;
    del(name: string, done: (error: Error | null) => void): void;
  };
}

const require = createRequire(import.meta.resolve('dynalite'));
const dynalite: (options: { path?: string; createTableMs: number }) => Server = require('dynalite');

// dynalite ends a query by calling `return`, which its database's iterators do not have. Left so, every query
// would keep a snapshot of the database open for as long as the process runs.
for (const { prototype } of [require('level').Level, require('memory-level').MemoryLevel] as {
  prototype: Database;
}[]) {
  const { values } = prototype;
  prototype.values = function (options) {
    const iterator = values.call(this, options);
    return Object.assign(iterator, { return: () => iterator.close() });
  };
}

// A read takes less time than handing it to another thread.
const { prototype: onDisk } = require('level').Level;
onDisk._get = onDisk._getSync;

/** dynalite would read and parse the table's definition on every call. */
function rememberTables({ tableDb }: Store): void {
  const tables = new Map<string, object>();
  const { get, put, del } = tableDb;
  tableDb.get = (name, done) => {
    const table = tables.get(name);
    return table ? done(null, table) : get(name, done);
  };
  tableDb.put = (name, table, done) => {
    tables.set(name, structuredClone(table));
    put(name, table, done);
  };
  tableDb.del = (name, done) => {
    tables.delete(name);
    del(name, done);
  };
}

/** dynalite does not give out its store, so this catches it as it is made. */
function startDynalite(path: string | undefined): { server: Server; store: Store } {
  const database: { create(options: unknown): Store } = require('./db');
  const { create } = database;
  const options = { path, createTableMs: 0 };
  const store = create(options);
  rememberTables(store);
  database.create = () => store;
  const server = dynalite(options);
  database.create = create;
  return { server, store };
}

/** DynamoDB, not yet listening. With a path, it comes back from there after any kind of stop. */
export function createDynamoDb(path: string | undefined) {
  const { server, store } = startDynalite(path);
  const { tableDb } = store;
  return {
    server,
    store,

    /** dynalite cannot add an index to a table. Nothing is back-filled, so no stored item may belong in the new one. */
    async redefineIndexes({ TableName = '', AttributeDefinitions, GlobalSecondaryIndexes = [] }: CreateTableInput) {
      const active = GlobalSecondaryIndexes.map((index) => ({ ...index, IndexStatus: 'ACTIVE' }));
      const table = await promisify(tableDb.get)(TableName);
      await promisify(tableDb.put)(TableName, { ...table, AttributeDefinitions, GlobalSecondaryIndexes: active });
    },

    async close(): Promise<void> {
      // dynalite closes its database only when a server that was listening is closed.
      await once(server.listen(0, '127.0.0.1'), 'listening');
      await promisify(server.close.bind(server))();
    },
  };
}
