// What the table's server takes and gives. `make regenerate` writes this from its OpenAPI document.

export as namespace Server;

export interface Gets {
  "library": { parameters: undefined; answer: Row[]; };
  "library/stock": { parameters: undefined; answer: StockRow[]; };
  "library/parties/{party_id}/file": { parameters: { party_id: string; }; answer: Download; };
  "battles/{battle_id}/party-file": { parameters: { battle_id: string; }; answer: Download; };
  "library/encounters/{entry_id}": { parameters: { entry_id: string; }; answer: Sheet; };
  "library/encounters/{entry_id}/files": { parameters: { entry_id: string; name: string; }; answer: Record<string, string>; };
  "library/encounters/{entry_id}/file": { parameters: { entry_id: string; }; answer: Download; };
  "rulesets": { parameters: undefined; answer: RulesetForms[]; };
  "encounters/{ruleset}/{name}": { parameters: { ruleset: string; name: string; }; answer: Opened; };
  "draft": { parameters: undefined; answer: Opened; };
  "battles": { parameters: undefined; answer: Saved[]; };
  "battles/{battle_id}": { parameters: { battle_id: string; member?: string | null; }; answer: BattleState; };
  "battles/{battle_id}/settings": { parameters: { battle_id: string; ship: string; }; answer: SettingForm[]; };
  "battles/{battle_id}/proposal": { parameters: { battle_id: string; revision: number; }; answer: Proposed; };
  "battles/{battle_id}/compiling": { parameters: { battle_id: string; }; answer: boolean; };
  "battles/{battle_id}/advice": { parameters: { battle_id: string; revision: number; }; answer: Advised; };
  "battles/{battle_id}/odds": { parameters: { battle_id: string; }; answer: Odds; };
  "battles/{battle_id}/odds-by-turn": { parameters: { battle_id: string; }; answer: Point[]; };
  "battles/{battle_id}/steps/{step}": { parameters: { step: number; battle_id: string; }; answer: Moment; };
  "battles/{battle_id}/markdown": { parameters: { battle_id: string; }; answer: Download; };
  "battles/{battle_id}/save": { parameters: { battle_id: string; }; answer: Download; };
  "battles/{battle_id}/party": { parameters: { battle_id: string; }; answer: Download[]; };
  "jobs": { parameters: undefined; answer: Job | null; };
  "jobs/{job_id}": { parameters: { job_id: string; }; answer: Job; };
  "watch": { parameters: undefined; answer: PlayersState | null; };
  "screen": { parameters: undefined; answer: Screen; };
  "links": { parameters: undefined; answer: Links; };
}

export interface Posts {
  "library/files": { parameters: undefined; answer: Landing; body: Upload; };
  "library/encounters": { parameters: undefined; answer: Landing; body: Beginning; };
  "library/drafts": { parameters: undefined; answer: Landing; body: TypedDraft; };
  "library/{kind}/{item_id}/name": { parameters: { kind: "battles" | "encounters" | "parties"; item_id: string; }; answer: Landing; body: Naming; };
  "library/{kind}/{item_id}/shelf": { parameters: { kind: "battles" | "encounters" | "parties"; item_id: string; }; answer: Landing; body: Shelving; };
  "library/{kind}/{item_id}/erase": { parameters: { kind: "battles" | "encounters" | "parties"; item_id: string; }; answer: Landing; body: any; };
  "library/parties/{party_id}/send": { parameters: { party_id: string; }; answer: Landing; body: Destination; };
  "battles/{battle_id}/carry": { parameters: { battle_id: string; }; answer: Landing; body: Destination; };
  "library/encounters/{entry_id}/edits": { parameters: { entry_id: string; }; answer: Edited; body: Edit; };
  "library/encounters/{entry_id}/undo": { parameters: { entry_id: string; }; answer: Sheet; body: any; };
  "library/encounters/{entry_id}/redo": { parameters: { entry_id: string; }; answer: Sheet; body: any; };
  "library/encounters/{entry_id}/files": { parameters: { entry_id: string; }; answer: Sheet; body: Attaching; };
  "library/encounters/{entry_id}/enemies": { parameters: { entry_id: string; }; answer: Sheet; body: Rewrite; };
  "library/encounters/{entry_id}/start": { parameters: { entry_id: string; }; answer: Landing; body: Launch; };
  "files": { parameters: undefined; answer: Opened; body: Upload; };
  "check": { parameters: undefined; answer: Preview; body: Draft; };
  "encounter-file": { parameters: undefined; answer: Download; body: TypedDraft; };
  "battles": { parameters: undefined; answer: Opened; body: Start; };
  "battles/{battle_id}/orders": { parameters: { battle_id: string; }; answer: Outcome; body: OrderBody; };
  "battles/{battle_id}/footprint": { parameters: { battle_id: string; }; answer: Footprint | null; body: Aiming; };
  "battles/{battle_id}/opening": { parameters: { battle_id: string; }; answer: Outcome; body: Rolled; };
  "battles/{battle_id}/turn": { parameters: { battle_id: string; }; answer: Outcome; body: Favoured; };
  "battles/{battle_id}/improvise": { parameters: { battle_id: string; }; answer: Outcome; body: Improvisation; };
  "battles/{battle_id}/overrule": { parameters: { battle_id: string; }; answer: Outcome; body: Overruling; };
  "battles/{battle_id}/reinforce": { parameters: { battle_id: string; }; answer: Outcome; body: Reinforcements; };
  "battles/{battle_id}/downtime": { parameters: { battle_id: string; }; answer: Outcome; body: Task; };
  "battles/{battle_id}/undo": { parameters: { battle_id: string; }; answer: Outcome; body: Steps; };
  "battles/{battle_id}/redo": { parameters: { battle_id: string; }; answer: Outcome; body: Steps; };
  "battles/{battle_id}/seating": { parameters: { battle_id: string; }; answer: Outcome; body: Reseating; };
  "prep/rate": { parameters: undefined; answer: Job; body: RateBody; };
  "prep/balance": { parameters: undefined; answer: Job; body: BalanceBody; };
  "prep/crew": { parameters: undefined; answer: Job; body: CrewBody; };
  "prep/card": { parameters: undefined; answer: Job; body: CardBody; };
  "battles/{battle_id}/review": { parameters: { battle_id: string; }; answer: Job; body: Effortful; };
  "jobs/{job_id}/dismiss": { parameters: { job_id: string; }; answer: Job; body: any; };
  "jobs/{job_id}/cancel": { parameters: { job_id: string; }; answer: Job; body: any; };
  "screen": { parameters: undefined; answer: Screen; body: Screen; };
}

export interface AbilityCard {
  name: string;
  member: string | null;
  text: string;
  supply: Supply | null;
  save: number | null;
  banned: boolean;
  notes: string | null;
}

export interface Advised {
  proposal: Proposed;
  wins: Rate;
  alternatives: Option[];
  rollouts: number;
  assumes: string;
}

export interface Aim {
  side: string;
  text: string;
  progress: string;
  so_far: string | null;
  square: number[] | null;
  within: number;
}

export interface Aiming {
  revision: number;
  order: Record<string, any>;
}

export interface Attaching {
  files: Record<string, string>;
  finds_party?: boolean;
}

export interface BalanceBody {
  seed?: number;
  encounter?: Record<string, any>;
  typed?: Record<string, string>;
  entry?: string | null;
  target: number | string;
  lock?: string[];
}

export interface BattleState {
  name: string;
  ruleset: string;
  round: number;
  winner: string | null;
  active: string | null;
  turn_order: string[];
  terrain: string[];
  sky: string;
  objectives: Record<string, string>;
  aims: Aim[];
  surprised: string[];
  ending: string | null;
  id: string;
  revision: number;
  steps: number;
  redoable: number;
  rolled: boolean;
  ships: Card[];
  log: Line[];
  typed: string[];
  crews: Record<string, string>;
  party: "careless" | "careful" | "expert";
  agents: string[];
  deciding: string | null;
  prompt: Prompt | null;
  member: string | null;
  groups: Group[];
  unusable: Unusable[];
  ship_orders: Record<string, any>[];
  reachable: number[][];
  movement_left: number;
  downtime: string[];
  hindrances: string[];
  strokes: Stroke[];
  recap: Recap | null;
  undo_steps: number;
  redo_steps: number;
  opening_due: boolean;
  pictures: Pictures;
}

export interface Beginning {
  source: string;
}

export interface Boon {
  ship?: string | null;
  bonus?: number;
  edge?: "advantage" | "disadvantage" | null;
}

export interface Card {
  name: string;
  mark: string;
  side: string;
  kind: string;
  at: number[];
  heading: string;
  status: string;
  creature: boolean;
  silhouette: string;
  gauges: Gauge[];
  figures: string[];
  states: string[];
  effects: Effect[];
  crew: PartCard[];
  weapons: PartCard[];
  hardpoints: PartCard[];
  abilities: AbilityCard[];
  to_act: string[];
  notes: string | null;
  arrives: number | null;
  unseen: boolean;
  motives: string[];
  fleeing: boolean;
}

export interface CardBody {
  seed?: number;
  effort?: number;
  encounter?: Record<string, any>;
  typed?: Record<string, string>;
  entry?: string | null;
}

export interface Choice {
  order: Record<string, any>;
  label: string;
  parts: Record<string, string>;
  chance: number | null;
  damage: number | null;
  healing: number | null;
  harm_to_allies: number | null;
  footprint: Footprint | null;
}

export interface CrewBody {
  seed?: number;
  effort?: number;
  encounter?: Record<string, any>;
  typed?: Record<string, string>;
  entry?: string | null;
  style?: string | null;
  strength?: "rookie" | "drilled" | "ace" | null;
}

export interface Destination {
  encounter?: string | null;
}

export interface Dot {
  name: string;
  side: string;
  at?: number[] | null;
  is_out?: boolean;
  silhouette?: string;
  creature?: boolean;
}

export interface Download {
  name: string;
  text: string;
}

export interface Draft {
  encounter: Record<string, any>;
}

export interface Edit {
  revision: string;
  patches?: PatchBody[];
  initiative?: Record<string, string> | null;
  typed?: ("players" | "enemies")[] | null;
  continues?: boolean;
  writer?: string | null;
}

export interface Edited {
  sheet: Sheet;
  overtook: boolean;
}

export interface Effect {
  name: string;
  ends: string;
}

export interface Effortful {
  seed?: number;
  effort?: number;
}

export interface Errand {
  task: string;
  subject: string;
  entry?: string | null;
  revision?: string | null;
}

export interface Fault {
  text: string;
  key: string | null;
}

export interface Favour {
  roll?: number;
  bonus?: number;
  edge?: "advantage" | "disadvantage" | null;
}

export interface Favoured {
  revision: number;
  dice?: (number | number[] | null)[];
  favours?: Favour[];
  boons?: Boon[];
}

export interface Field {
  key: string;
  kind: "text" | "word" | "words" | "skills" | "list" | "mapping";
  choices: string[];
  fields: Field[];
  stock?: Record<string, Record<string, any>>;
}

export interface Flaw {
  text: string;
  key: string | null;
}

export interface Footprint {
  at: number[];
  radius: number;
  squares: number[][];
  caught: string[];
  allies: string[];
}

export interface Gauge {
  name: string;
  value: number;
  most: number;
}

export interface Group {
  verb: string;
  weapon: number | null;
  ability: string | null;
  label: string;
  rule: string;
  about: string;
  area: boolean;
  range: number[] | null;
  supply: Supply | null;
  choices: Choice[];
}

export interface HouseRule {
  id: string;
  default: string;
  about: string;
  choices: string[];
  is_list: boolean;
}

export interface Improvisation {
  revision: number;
  dice?: (number | number[] | null)[];
  by?: string | null;
  ship?: string | null;
  damage?: number | string;
  healing?: number | string;
  note?: string;
}

export interface Inheritance {
  keys: Record<string, any>;
  party: string[];
}

export interface Job {
  errand: Errand;
  id?: string;
  state?: "running" | "done" | "failed" | "cancelled";
  stage?: string;
  share?: number;
  problems?: string[];
  product?: Product | null;
  is_dismissed?: boolean;
}

export interface Landing {
  kind: "battles" | "encounters" | "parties";
  id: string;
}

export interface Launch {
  seed?: number | null;
}

export interface Line {
  kind: string;
  text: string;
  rule: string;
}

export interface Links {
  players: string;
  others: string[];
  qr: string | null;
}

export interface Moment {
  name: string;
  ruleset: string;
  round: number;
  winner: string | null;
  active: string | null;
  turn_order: string[];
  terrain: string[];
  sky: string;
  objectives: Record<string, string>;
  aims: Aim[];
  surprised: string[];
  ending: string | null;
  ships: Card[];
  log: Line[];
  strokes: Stroke[];
  pictures: Pictures;
}

export interface Naming {
  name: string;
}

export interface Odds {
  players: Rate;
  enemies: Rate;
  draw: Rate;
  rollouts: number;
  assumes?: string;
}

export interface Opened {
  encounter: Record<string, any> | null;
  battle: string | null;
  typed?: Record<string, string>;
}

export interface Option {
  order: Record<string, any>;
  text: string;
  wins: Rate;
  gain: Rate;
  verdict: string;
}

export interface OrderBody {
  revision: number;
  dice?: (number | number[] | null)[];
  favours?: Favour[];
  boons?: Boon[];
  order: Record<string, any>;
}

export interface Outcome {
  state: BattleState;
  roll: Roll | null;
  boons: Boon[];
}

export interface Overruling {
  revision: number;
  dice?: (number | number[] | null)[];
  ship: string;
  changes: Record<string, any>;
  more?: Record<string, any>[];
  note?: string;
}

export interface PartCard {
  name: string;
  text: string;
  state: string | null;
  ready: boolean;
  range: number[] | null;
  effects: Effect[];
  notes: string | null;
  attacks_left: number;
  supply: Supply | null;
}

export interface PatchBody {
  op: "set" | "remove" | "insert";
  path: (number | string)[];
  value?: any;
}

export interface Pictures {
  map?: string | null;
  tokens?: Record<string, string>;
}

export interface PlayersState {
  name: string;
  ruleset: string;
  round: number;
  winner: string | null;
  active: string | null;
  turn_order: string[];
  terrain: string[];
  sky: string;
  objectives: Record<string, string>;
  aims: Aim[];
  surprised: string[];
  ending: string | null;
  ships: Card[];
  enemies: Sighting[];
  prompt: string | null;
  log: Line[];
  strokes: Stroke[];
  pictures: Pictures;
}

export interface Point {
  step: number;
  round: number;
  odds: Odds;
}

export interface Preview {
  name: string;
  ruleset: string;
  round: number;
  winner: string | null;
  active: string | null;
  turn_order: string[];
  terrain: string[];
  sky: string;
  objectives: Record<string, string>;
  aims: Aim[];
  surprised: string[];
  ending: string | null;
  ships: Card[];
  warnings: string[];
  pictures: Pictures;
}

export interface Product {
  lines: string[];
  data: Record<string, any>;
  page?: Download | null;
  files?: Download[];
  encounter?: Record<string, any> | null;
  typed?: Record<string, string> | null;
}

export interface Prompt {
  text: string;
  rule: string;
}

export interface Proposed {
  ship: string;
  agent: string;
  order: Record<string, any>;
  text: string;
  reason: string;
  aloud: string;
  footprint: Footprint | null;
}

export interface Rate {
  value: number;
  low: number;
  high: number;
}

export interface RateBody {
  seed?: number;
  encounter?: Record<string, any>;
  typed?: Record<string, string>;
  entry?: string | null;
  battles?: number | null;
}

export interface Recap {
  ship: string;
  text: string;
}

export interface Refusal {
  problems: Fault[];
}

export interface Reinforcements {
  revision: number;
  side: "players" | "enemies";
  ships: Record<string, any>[];
  after?: string | null;
}

export interface Reseating {
  revision: number;
  typed?: ("players" | "enemies")[] | null;
  crews?: Record<string, string>;
  party?: "careless" | "careful" | "expert" | null;
}

export interface Rewrite {
  revision: string;
  text: string;
}

export interface Roll {
  text: string;
  count: number;
  sides: number;
  edge: string | null;
  purpose: string;
  index: number;
  favours: Favour[];
  so_far: Line[];
  order: Record<string, any> | null;
}

export interface Rolled {
  revision: number;
  dice?: (number | number[] | null)[];
}

export interface Row {
  kind: "battles" | "encounters" | "parties";
  id: string;
  shelf: "current" | "archived" | "deleted";
  saved: number;
  name: string;
  ruleset: string;
  state: string;
  sketch: Sketch;
}

export interface RulesetForms {
  name: string;
  scales: string[];
  agents: string[];
  styles: string[];
  encounters: Record<string, string>;
  ships: Record<string, Record<string, any>>;
  ship_fields: Field[];
  folded: Record<string, string>;
  creatures: Record<string, Record<string, any>>;
  creature_fields: Field[];
  house_rules: HouseRule[];
  house_abilities: Field;
  has_hiding: boolean;
}

export interface Saved {
  id: string;
  name: string;
  ruleset: string;
  round: number;
  winner: string | null;
  saved: number;
}

export interface Screen {
  battle: string | null;
}

export interface SettingForm {
  part: Record<string, string>;
  key: string;
  value: number | string;
  choices: string[] | null;
  low: number | null;
  high: number | null;
}

export interface Sheet {
  id: string;
  name: string;
  ruleset: string;
  revision: string;
  document: Record<string, any>;
  initiative: Record<string, string>;
  typed: ("players" | "enemies")[];
  can_undo: boolean;
  can_redo: boolean;
  files: string[];
  problems: Flaw[];
  preview: Preview | null;
  berths: string[];
  inherited: Record<string, Inheritance>;
}

export interface Shelving {
  shelf: "current" | "archived" | "deleted";
}

export interface Sighting {
  name: string;
  mark: string;
  side: string;
  kind: string;
  at: number[];
  heading: string;
  status: string;
  creature: boolean;
  silhouette: string;
  looks: string;
  effects: Effect[];
}

export interface Sketch {
  terrain?: string[];
  ships?: Dot[];
  sky?: string;
  picture?: string | null;
}

export interface Start {
  encounter: Record<string, any>;
  seed?: number | null;
  initiative?: Record<string, number | string>;
  typed?: ("players" | "enemies")[];
}

export interface Steps {
  revision: number;
  steps?: number;
}

export interface StockRow {
  id: string;
  name: string;
  ruleset: string;
  notes: string;
  sketch: Sketch;
}

export interface Stroke {
  kind: "move" | "hit" | "miss" | "aim";
  round: number;
  ship: string;
  target: string | null;
  start: number[];
  end: number[];
  damage: number | null;
}

export interface Supply {
  left: number | null;
  most: number | null;
  recharge: number | null;
  ready: boolean;
  text: string;
}

export interface Task {
  revision: number;
  dice?: (number | number[] | null)[];
  task: string;
  ship: string;
  by?: string | null;
}

export interface TypedDraft {
  encounter: Record<string, any>;
  typed?: Record<string, string>;
}

export interface Unusable {
  name: string;
  why: string;
  range: number[] | null;
}

export interface Upload {
  files: Record<string, string>;
}
