// The shapes that the page's modules share.

/** What one of this device's players is at a table. */
interface Place {
  /** The player's own token. */
  player: string;
  /** The token that they use at this table. */
  token: string;
  /** The name of their seat, if any. Names, unlike seats, never shift. */
  name: string | null;
  host: boolean;
}

/** What a game's screen can ask of its table, and the answers. */
interface Asked {
  guide: Schemas["TableGuide"];
  check: unknown;
  hint: Hint;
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
  ask<Name extends keyof Asked>(
    route: Name,
    body?: { move?: string },
  ): Promise<Asked[Name]>;
  /** Plays a move, and says whether it was accepted. */
  play(move: string): Promise<boolean>;
  tell(message: string): void;
  /** Stops showing the last move. Only a table has this. */
  goOn?(): void;
}

/** How a move is shown. With `ms` of Infinity, that lasts until `goOn`. */
interface Hold {
  ms: number;
  /** Without one, the move counts as settled while it is shown. */
  caption?: string;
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
  rules: { value: string; label: string; about: string }[];
  /** The game's own screens, by their addresses, for the home page. */
  links: Record<string, string>;
  fewest: number;
  most: number;
  /** If hands are secret, the label of the button that shows one. */
  secretHand: string | null;
  pauseMs: number;
  /** A score in words, such as "3 points". */
  score(count: number): string;
  defaults: any;
  /** The options of the game that one tap starts against the computer. */
  quickOptions: any;
  Art(): unknown;
  /** Turns the options into request fields, or throws the reason why not. */
  request(options: any): object;
  /** Fetches the parts that only a review needs. */
  loadReview(): Promise<ReviewUI>;
  /** Fetches the lesson for a first game, if the game has one. */
  loadLesson?(): Promise<(props: LessonProps) => unknown>;
}

/** The parts of a game that the home page does without. */
interface TableUI {
  help: string[];
  Options(props: { value: any; onChange(value: any): void }): unknown;
  Play(props: PlayProps<any>): unknown;
  /** This device's settings for the game. */
  Settings?(props: object): unknown;
  /** Counts for the side panel. */
  Extras(props: { state: State<any>; showHand: boolean }): unknown;
  /** Puts a move into words, with its player's name and no full stop. */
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
  screen(): Promise<(props: any) => unknown>;
  /** Style sheets that only this screen needs. */
  styles?: string[];
  /** Whether a private server keeps the screen to its members. */
  forMembers?: boolean;
  /** Whether the screen is for other devices, which a site cannot reach. */
  needsServer?: boolean;
}

/** A kind of file that is not for the coach. */
interface GameFile {
  begins: RegExp;
  /** Returns the address that shows the file. */
  open(file: File): Promise<string>;
}

/**
 * By the name of a value that an earlier release stored, what converts it. A
 * tab with the old page can store it again, so each adds to what is there.
 */
type Upgrades = Record<string, (old: any) => Promise<void>>;
