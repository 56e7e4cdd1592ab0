// Short names for the server's messages. `make types` writes openapi.d.ts.

type Paths = import("./openapi.js").paths;
type Schemas = import("./openapi.js").components["schemas"];

/** The JSON that a route takes or gives, or undefined if there is none. */
type JsonIn<Part> = Part extends { content: { "application/json": infer Json } }
  ? Json
  : undefined;

type Method = "get" | "post";

/** The paths that have a method, without their "/api/". */
type Route<M extends Method, Path = keyof Paths> = Path extends keyof Paths &
  `/api/${infer Rest}`
  ? Paths[Path][M] extends object
    ? Rest
    : never
  : never;

type OperationAt<M extends Method, Path extends string> = NonNullable<
  Paths[`/api/${Path}` & keyof Paths][M]
>;

/** The part of a type that has a key, or nothing. */
type Having<Part, Key extends string> = Part extends {
  [K in Key]?: infer Value;
}
  ? [NonNullable<Value>] extends [never]
    ? unknown
    : NonNullable<Value>
  : unknown;

/** A body, less the fields that the client adds. */
type Sent<Body, Added extends string> = Body extends {
  content: { "application/json": infer Json };
}
  ? Json extends unknown
    ? Omit<Json, Added>
    : never
  : Blob;

/** What a route takes: its path's and its query's fields, and its body. */
type Call<M extends Method, Path extends string, Added extends string = never> =
  OperationAt<M, Path> extends infer Op
    ? { token?: string | null } & Having<Having<Op, "parameters">, "path"> &
        Having<Having<Op, "parameters">, "query"> &
        (Op extends { requestBody: infer Body }
          ? { body: Sent<Body, Added> }
          : { body?: Sent<Having<Op, "requestBody">, Added> })
    : never;

/** What a route answers. */
type Reply<M extends Method, Path extends string> =
  OperationAt<M, Path> extends { responses: { 200: infer Success } }
    ? JsonIn<Success>
    : null;

type Client<M extends Method, Added extends string = never> = <
  Path extends Route<M>,
>(
  path: Path,
  call?: Call<M, Path, Added>,
) => Promise<Reply<M, Path>>;

/** A view of any game; shared code can use only what they all have. */
type View = NonNullable<Schemas["State"]["view"]>;
type Step = View["history"][number];
/** A table as one seat sees it. The view is null until play starts. */
type State<V = View> = Omit<Schemas["State"], "view"> & { view: V };
type Player = Schemas["Player"];
type Pulse = Schemas["Pulse"];
/** A table or a sheet that is being followed. */
type Line<S> = { stop(): void; take(state: S): void; poll(): void };
type Hint = Schemas["Hint"];
type Invite = Schemas["Invite"];
/** Opens a socket of the API, greets it, and returns what closes it. */
type OpenSocket = (
  address: string,
  greeting: string,
  to: { onText(text: string): void; onClose(): void },
) => () => void;
/** As much of `fetch` as the client uses. */
type Fetch = (
  address: string,
  call: {
    method: string;
    headers: Record<string, string>;
    body?: Blob | string;
    redirect: "manual";
    signal: AbortSignal;
  },
) => Promise<Response>;
