/** Some of Python's files, as one download. `tools/site/packs.py` makes it. */
interface Pack {
  /** From the site's address. It has a hash, so its content never changes. */
  path: string;
  size: number;
}

/** The packs that every Python needs, and those that each kind adds. */
interface Packs {
  python: Pack[];
  app: Pack[];
  engine: Pack[];
}

/** The parts of Emscripten's module that `snapshot.js` uses. */
interface Emscripten {
  HEAPU8: Uint8Array;
  growMemory(bytes: number): void;
}

/** What the app's worker is told first. */
interface Start {
  home: string;
  version: string;
  packs: Packs;
}

/** What a tab asks of the app. Its `id` names the answers. */
type Asking = { id: string } & (
  | {
      kind: "request";
      method: string;
      address: string;
      headers: Record<string, string>;
      body?: Blob | string;
    }
  | { kind: "listen"; address: string; greeting: string }
  | { kind: "close" }
);

/** What the app tells the tab that asked. A socket's last `text` is null. */
type Answer = { id: string } & (
  | {
      kind: "response";
      status: number;
      headers: [string, string][];
      body: Uint8Array<ArrayBuffer>;
    }
  | { kind: "message"; text: string | null }
);

/** How far the download is. One that `isStalled` is about to be tried again. */
interface Progress {
  done: number;
  size: number;
  isStalled?: boolean;
}

/** What the app tells every tab. With no `cause`, it may restart at once. */
type Notice =
  | { kind: "progress"; progress: Progress }
  | { kind: "ready" }
  | { kind: "saving"; isFailing: boolean }
  | { kind: "ended"; cause?: string };

/** A tab that runs the app. Of two, the one that began later goes on. */
interface Keeper {
  tab: string;
  since: number;
  version: string;
}

/** What the tabs of one site tell each other. */
type TabMessage =
  | { kind: "who" }
  | { kind: "keeper"; keeper: Keeper }
  | { kind: "ask"; to: string; asking: Asking }
  | { kind: "news"; from: string; news: Answer | Notice }
  | { kind: "reload" };

/** What a store or a saved file holds, as `browser/everything.py` counts it. */
interface Contents {
  players: string[];
  games: number;
  sheets: number;
  decks: number;
  uploads: number;
}

/** The parts of a file in Emscripten's MEMFS that `disk.js` uses. */
interface MemoryNode {
  usedBytes: number;
  stream_ops: {
    write(
      stream: unknown,
      buffer: unknown,
      offset: number,
      length: number,
      position: number,
    ): number;
  };
  node_ops: { setattr(node: unknown, changes: { size?: number }): void };
}
