// The shapes that the start page and the builder make for themselves.

type Patch = Server.PatchBody;

type Path = Patch["path"];

/** An entry in a side's list, and which of the ships that it makes. */
interface Berth {
  side: Side;
  ship: Mapping;
  copy: number;
}

/** What a ship's form needs. Only the builder has designs, files and a `source`. */
interface ShipEditing {
  ruleset: Server.RulesetForms;
  ship: Mapping;
  path: string;
  changed: () => void;
  /** What the ship would be with no keys of its own, if the table has said. */
  source?: () => Server.Inheritance | undefined;
  designs?: Mapping;
  isDesign?: boolean;
  /** More controls for its first row. */
  extras?: Content;
  /** What goes below that row. */
  below?: Content;
}
