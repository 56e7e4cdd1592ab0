// The shapes that the page's modules share.

/** A token that this device holds. Names, unlike seats, never shift. */
interface Ticket {
  token: string;
  name: string | null;
  host?: boolean;
  /** Whether it came from the table before, and is yet to be checked here. */
  carried?: boolean;
}

/** What a game's screen is given, to show a table and act on it. */
interface PlayProps<V = View> {
  state: State<V>;
  /** False while the last move is still being shown. */
  settled: boolean;
  /** Whether this device may move now. */
  myTurn: boolean;
  /** Whether this device may show the hand in the view. */
  showHand: boolean;
  /** Calls a route of this table for the seat that is to move. */
  ask<Route extends "guide" | "check" | "hint">(
    route: Route,
    body?: RequestBody<TablePath<Route>>,
  ): Promise<Answer<TablePath<Route>>>;
  /** Plays a move, and says whether it was accepted. */
  play(move: string): Promise<boolean>;
  tell(message: string): void;
  /** Stops showing the last move. Only a table has this. */
  goOn?(): void;
}

/** How a move is shown. With `ms` of Infinity, that lasts until `goOn`. */
interface Hold {
  ms: number;
  caption: string;
  /** Whether to show every later move too, however far behind that is. */
  unhurried?: boolean;
}

/** What a game's lesson, which is a whole screen, is given. */
interface LessonProps {
  onLeave(): void;
  onFinish(): void;
  /** The words on the button that ends the lesson. */
  finishLabel: string;
}

/** One game, as the shared screens see it. */
interface GameUI {
  title: string;
  blurb: string;
  help: string[];
  rules: { value: string; label: string; about: string }[];
  fewest: number;
  most: number;
  /** What a hand holds, such as "tiles", if hands are secret. */
  secretHand: string | null;
  pauseMs: number;
  /** What a score counts. */
  unit: string;
  /** A score in words, such as "3 points". */
  score?(count: number): string;
  defaults: any;
  /** The options of the game that one tap starts against the computer. */
  quickOptions: any;
  Art(): unknown;
  Options(props: { value: any; onChange(value: any): void }): unknown;
  /** If a game has this, `Options` can be drawn only once it is done. */
  loadOptions?(): Promise<void>;
  /** Turns the options into request fields, or throws the reason why not. */
  request(options: any): object;
  Play(props: PlayProps<any>): unknown;
  /** If a game has this, `Play` can be drawn only once it is done. */
  loadPlay?(): Promise<void>;
  /** Fetches the parts that only a review needs. */
  loadReview(): Promise<ReviewUI>;
  /** Fetches the lesson for a first game, if the game has one. */
  loadLesson?(): Promise<(props: LessonProps) => unknown>;
  /** Screens of the game's own, away from its tables. */
  companion?: {
    title: string;
    blurb: string;
    /** By the word that follows the #, the label of each one's link. */
    screens: Record<string, string>;
    /** Fetches a screen, given that word and the rest of its address. */
    open?(name: string, parts: string[]): Promise<any>;
    /** A kind of file that is not for the coach; `open` returns an address. */
    ownFile: { begins: RegExp; open(file: File): Promise<string> };
  };
  /** This device's settings for the game, once `loadPlay` is done. */
  Settings?(props: object): unknown;
  /** Counts for the side panel. */
  Extras(props: { state: State<any>; showHand: boolean }): unknown;
  /** Puts a move into words, to follow its player's name. */
  describe(step: Step, state: State<any>): string;
  picture(step: Step, state: State<any>): unknown;
  /** How long a new version must stay on show, and what to call it. */
  hold(state: State<any>): Hold | null;
  /** A sentence for each of the game's own reasons to end. */
  endings: Record<string, (state: State<any>) => string>;
  /** The result of a game for one. */
  solo?(state: State<any>): string;
}

/** An address of the page, and the screen that it shows. */
interface PageRoute {
  /**
   * What follows the #, such as "decks/:id/edit". Each `:name` takes one part
   * and gives it to the screen as a prop, and a last `*` gives it `rest`.
   */
  path: string;
  screen(parts: Record<string, string>): Promise<(props: any) => unknown>;
  /** Style sheets that only this screen needs. */
  styles?: string[];
}
