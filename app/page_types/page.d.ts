// The shapes that the page makes for itself. Those of the server are in server.d.ts.

/** What an element can hold. Lists are flattened, and `false`, `null`, `undefined` and "" are left out. */
type Content = Node | string | number | false | null | undefined | Content[];

/** An event, whose target is known to be the element that listens for it. */
type On<Target, Kind = Event> = Kind & { target: Target; currentTarget: Target };

type Listener = (event: never) => unknown;

/** Attributes, and listeners under names such as `onclick`. */
type Properties = Record<string, string | number | boolean | null | undefined | Listener>;

/** A word, or a value and its text. */
type Choice<Value = string> = Value | Value[] | [Value, string];

type Problem = Pick<Server.Fault, "text"> & Partial<Server.Fault>;

type Refusal = { problems: Problem[] };

/** Part of an encounter file. It holds whatever was typed, which only the server checks. */
type Mapping = Server.Draft["encounter"];

/** One value in a `Mapping`. */
type Typed = Mapping[string];

type Order = Server.Choice["order"];

type Side = Server.Reinforcements["side"];

/** `[x, y]`. */
type Square = number[];

/** A ship in full, or an enemy as the players see it. */
type Ship = Server.Card | Server.Sighting;

type Turns = Pick<Server.Moment, "active" | "turn_order">;

/** What the map draws. */
interface Scene {
  pictures?: { map?: string | null; tokens?: Record<string, string> };
  terrain: string[];
  sky?: string;
  strokes?: Server.Stroke[];
  /** The ships that can be picked. */
  targets?: string[];
  /** A button for the caption. */
  offer?: Content;
  ships: Ship[];
  aims?: Server.Aim[];
  active?: string | null;
  reachable?: Square[];
  ranged?: Ranged | null;
  footprint?: Server.Footprint | null;
  goal?: Square;
  hint?: string | null;
}

/** The range of a weapon or an ability, and any long range, from where its ship is. */
interface Ranged {
  at: Square;
  range: number[];
  name: string;
}

/** What the pointer or the keyboard is on among the orders, for the map to show. */
interface Sights {
  name: string;
  range: number[] | null;
  footprint?: Server.Footprint | null;
}

/** The part of the map that is shown: its top left square, its width and its depth. */
interface Frame {
  x: number;
  y: number;
  w: number;
  d: number;
}

/** The routes that change a battle. */
type ChangeRoute =
  "opening" | "orders" | "turn" | "improvise" | "overrule" | "reinforce" | "downtime" | "undo" | "redo" | "seating";

/** A change's body, to which the page adds the revision. */
type Change<Route extends ChangeRoute> = Partial<Server.Posts[`battles/{battle_id}/${Route}`]["body"]>;

type Edged = Omit<Server.Favour, "roll">;

/** A change that is waiting for a real die. */
interface Pending {
  route: ChangeRoute;
  body: Change<"orders">;
  roll: Server.Roll;
  /** Those that have become favours of this order, and return if it is cancelled. */
  boons: Server.Boon[];
}

/** An encounter, with the text of the files that it came from. */
interface Opening {
  encounter?: Mapping | null;
  typed?: Record<string, string> | null;
}
