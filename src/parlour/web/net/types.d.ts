// Short names for the server's messages. `make types` writes openapi.d.ts.

type Paths = import("./openapi.js").paths;
type Schemas = import("./openapi.js").components["schemas"];

/** The JSON that a route takes or gives, or undefined if there is none. */
type JsonIn<Part> = Part extends { content: { "application/json": infer Json } }
  ? Json
  : undefined;

/** The GET or the POST of a path; no path has both. */
type Operation<Path extends keyof Paths> = NonNullable<
  Paths[Path]["get"] | Paths[Path]["post"]
>;

type Answer<Path extends keyof Paths> =
  Operation<Path> extends { responses: { 200: infer Success } }
    ? JsonIn<Success>
    : undefined;

/** A POST that takes nothing is sent an empty object. */
type RequestBody<Path extends keyof Paths> =
  Operation<Path> extends { requestBody: infer Sent } ? JsonIn<Sent> : object;

/** What follows `Start` in each path, such as "pulse". */
type After<
  Start extends string,
  Path = keyof Paths,
> = Path extends `${Start}${infer Rest}` ? Rest : never;

type TablePath<Route extends string> = `/api/tables/{code}/${Route}` &
  keyof Paths;
type TableRoute = After<"/api/tables/{code}/">;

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
