// Generated from the Rust types by scripts/generate-types.py. Do not edit.

/** Which engine fights. Both give the same distribution of results, from different dice. */
export type BattleEngine = "fast" | "plain";
/** A file's text or, for a TOML file, an object of its keys. */
export type TextOrKeys =
  | string
  | {
      [k: string]: unknown;
    };
/** A game whose battles can be fought. */
export type BattleGame = "aleryos" | "ferion" | "ogame";
/** One of the two sides. */
export type Side = "attacker" | "defender";
/** What kind of error or warning it is. A message may be reworded in any release, and a code stays. */
export type Code =
  | "invalid"
  | "syntax"
  | "wrong_file"
  | "damaged"
  | "newer_version"
  | "unknown_key"
  | "unknown_name"
  | "missing"
  | "conflict"
  | "ambiguous"
  | "out_of_range"
  | "limit"
  | "no_units"
  | "unseen"
  | "contradicted"
  | "unused"
  | "approximate"
  | "memory"
  | "stopped"
  | "cannot_read"
  | "cannot_write"
  | "file_exists"
  | "unknown_question"
  | "bad_request"
  | "busy"
  | "time_limit"
  | "internal";
/** One step of a path. */
export type PathStep = string | number;
/** What makes one winning fleet better than another. */
export type BattleGoal = "cost" | "loss" | "profit" | "profit_an_hour";
/** One sum, or an amount of each resource. As text, the latter is such as `iron=3000, crystal=1000`. */
export type SumOrResources =
  | number
  | {
      [k: string]: number;
    }
  | string;
/** How a battle went for the attacker, among a run of them. */
export type BattlePick = "typical" | "best" | "worst";
/** Who won. */
export type Winner = "attacker" | "defender" | "draw";
/**
 * What happened, who did it and to whom, and what it took of the shield and of the hull.
 *
 * The planet is 0, and units count from 1 through the attacker's groups and then the defender's.
 *
 * @minItems 5
 * @maxItems 5
 */
export type ReportEvent = [number, number, number, number, number];
/** A figure to vary: text such as `attacker.cruiser=50..100:5`, or the figure and its values. */
export type TextOrAxis = string | Axis;
/** What a question found, with the doubts about it. */
export type CampaignResultAnswer = CampaignResultAnswer1 & {
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
};
export type CampaignResultAnswer1 = Story | Outlook | ReportedBattle;
/** OGame's list of units. */
export type Catalogue = "classic" | "v7";
/** One figure of a unit. */
export type Figure =
  | string
  | number
  | {
      [k: string]: number;
    }
  | null;
/** What a field takes. */
export type BattleFieldKind = "number" | "text" | "switch" | "member" | "choice";
/** A kind of transport. */
export type TransportMode = "train" | "road" | "ship" | "aircraft";
/** Whose rules to follow. */
export type OpenttdRules = "wiki" | "13" | "14" | "15";
/** A landscape. */
export type Climate = "temperate" | "arctic" | "tropic" | "toyland";
/** A unit of speed. The game's own is the km-ish/h, of which 1.6 make a mile an hour. */
export type SpeedUnit = "km/h" | "mph" | "kmish";
/** A part of an explanation. */
export type ExplanationBlock = ExplanationText | ExplanationTable;
/** How much of last month's production reached a station. */
export type IndustryService = "poor" | "good" | "excellent";
/** How easily the council is offended. */
export type CouncilAttitude = "lenient" | "tolerant" | "hostile" | "permissive";
/** How the game changes production. */
export type EconomyType = "smooth" | "original";
/** How an industry's production can change. */
export type IndustryLife = "grows" | "dwindles" | "processes" | "steady";
/** What makes one route better than another. */
export type RouteRanking = "profit" | "payback";
/** A kind of track. */
export type RailType = "rail" | "electric" | "monorail" | "maglev";
/**
 * A tile's x and y.
 *
 * @minItems 2
 * @maxItems 2
 */
export type MapTile = [number, number];
/** What stops a kind of transport, in the order in which a search meets it. */
export type RouteObstacle =
  | "nothing_to_carry"
  | "not_on_sale"
  | "unknown_models"
  | "vehicle_limit"
  | "no_room"
  | "no_profit"
  | "over_budget"
  | "too_weak";
/** A kind of fault. */
export type FindingKind =
  | "track_broken"
  | "traffic_jam"
  | "trains_head_on"
  | "too_few_signals"
  | "junction_blocked"
  | "platform_short"
  | "bridge_slow"
  | "timetable_holds"
  | "station_full"
  | "upkeep_high"
  | "low_rating"
  | "cargo_piling_up"
  | "cargo_uncollected"
  | "acceptance_at_risk"
  | "industry_underserved"
  | "industry_closing"
  | "vehicle_stopped"
  | "vehicle_lost"
  | "vehicle_without_work"
  | "vehicle_old"
  | "vehicle_waiting"
  | "vehicle_in_chain"
  | "vehicle_losing"
  | "better_engine"
  | "town_refusing"
  | "town_not_growing"
  | "company_rating";
/** How soon a player needs to hear of a finding. */
export type FindingPriority = "urgent" | "planned" | "notable" | "minor";
/** One thing to do. Steps that follow each other with the same `text` belong together. */
export type AdviceStep = {
  /** The route or the town that it is for. */
  group: string;
  /** What to do, in a sentence. */
  text: string;
  /** Why it pays. */
  reason: string;
  /** Where. */
  xy: MapTile | null;
  /** What it costs once. It is below 0 for a sale. */
  estimated_cost: number;
  /** What it adds to the operating profit in a year, once the steps before it are done and with production as it is. */
  estimated_gain: number;
} & AdviceStep1;
export type AdviceStep1 =
  | {
      action: "clone";
      vehicle: number;
      count: number;
    }
  | {
      action: "sell";
      vehicle: number;
    }
  | {
      action: "renew";
      vehicle: number;
    }
  | {
      action: "engine";
      vehicle: number;
      engine: number;
    }
  | {
      action: "start";
      vehicle: number;
    }
  | {
      action: "full_load";
      vehicle: number;
      station: number;
      on: boolean;
    }
  | {
      action: "statue";
      town: number;
    }
  | {
      action: "new_route";
      from: MapTile;
      to: MapTile;
    }
  | {
      action: "repay";
      amount: number;
    };
/** What keeps a route from carrying more. */
export type RouteLimit = "supply" | "vehicles" | "platforms" | "airport" | "stop" | "line";
/** A built-in field's name, a field file's text, or such a text with a name of its own. */
export type AtcField = string | NamedField;
/** Whether a remark keeps a field from being played. */
export type RemarkLevel = "error" | "warning";
/** Where the letters lie on a keyboard. The directions are always the keys around `s`. */
export type KeyboardLayout = "qwerty" | "qwertz" | "azerty";

/** The request and the answer of each question, by its route. */
export interface Questions {
  "battle/odds": {
    request: BattleOddsRequest;
    answer: BattleOddsAnswer;
  };
  "battle/plan": {
    request: BattlePlanRequest;
    answer: PlannedBattleAnswer;
  };
  "battle/design": {
    request: BattleDesignRequest;
    answer: BattleDesignAnswer;
  };
  "battle/targets": {
    request: BattleTargetsRequest;
    answer: TargetRankingAnswer;
  };
  "battle/fight": {
    request: BattleFightRequest;
    answer: ReportedBattleAnswer;
  };
  "battle/replay": {
    request: BattleReplayRequest;
    answer: ReportedBattleAnswer;
  };
  "battle/sweep": {
    request: BattleSweepRequest;
    answer: BattleSweepAnswer;
  };
  "battle/campaign": {
    request: BattleCampaignRequest;
    answer: CampaignResultAnswer;
  };
  "battle/import": {
    request: BattleImportRequest;
    answer: BattleImportAnswer;
  };
  "battle/units": {
    request: BattleUnitsRequest;
    answer: UnitSheetAnswer;
  };
  "battle/missiles": {
    request: BattleMissilesRequest;
    answer: MissilesAnswer;
  };
  "battle/read": {
    request: BattleReadRequest;
    answer: ScenarioFileAnswer;
  };
  "battle/games": {
    request: BattleGamesRequest;
    answer: BattleGamesAnswer;
  };
  "openttd/income": {
    request: IncomeRequest;
    answer: IncomeAnswer;
  };
  "openttd/station": {
    request: StationRequest;
    answer: StationRatingAnswer;
  };
  "openttd/share": {
    request: ShareRequest;
    answer: SharesAnswer;
  };
  "openttd/town": {
    request: TownRequest;
    answer: TownRatingAnswer;
  };
  "openttd/company": {
    request: CompanyRequest;
    answer: PerformanceAnswer;
  };
  "openttd/industry": {
    request: IndustryRequest;
    answer: IndustryFutureAnswer;
  };
  "openttd/speed": {
    request: SpeedRequest;
    answer: SpeedAnswer;
  };
  "openttd/vehicles": {
    request: VehiclesRequest;
    answer: CatalogueAnswer;
  };
  "openttd/route": {
    request: RouteRequest;
    answer: RouteForecastAnswer;
  };
  "openttd/plan": {
    request: RoutePlanRequest;
    answer: RoutePlanAnswer;
  };
  "openttd/save": {
    request: SaveRequest;
    answer: SavedGameAnswer;
  };
  "openttd/advise": {
    request: AdviceRequest;
    answer: AdviceAnswer;
  };
  "openttd/forms": {
    request: CalculatorFormsRequest;
    answer: CalculatorFormsAnswer;
  };
  "atc/fields": {
    request: FieldsRequest;
    answer: FieldListAnswer;
  };
  "atc/check": {
    request: FieldCheckRequest;
    answer: FieldCheckAnswer;
  };
  "atc/autopilot": {
    request: AutopilotRequest;
    answer: AutopilotResultAnswer;
  };
  "atc/replay": {
    request: AtcReplayRequest;
    answer: ReplayedGameAnswer;
  };
  "atc/review": {
    request: AtcReviewRequest;
    answer: AtcReviewAnswer;
  };
  "atc/play": {
    request: AtcPlayRequest;
    answer: AtcPlayedAnswer;
  };
  examples: {
    request: ExamplesRequest;
    answer: ExamplesAnswer;
  };
}
/** Asks for the chance of winning a battle, and what it will cost. */
export interface BattleOddsRequest {
  /** How many battles to fight. */
  runs?: number | null;
  /** Without `runs`, how closely to know the attacker's chance: 0.5 percentage points either way by default. */
  precision?: number | null;
  /** The most time to fight for. It is 2 if neither `runs` nor `precision` is given. */
  seconds?: number | null;
  /** Which engine fights. The odds are the same. */
  engine?: BattleEngine;
  /** Whether to use the processor's widest vector instructions, as it does by default. The answer is the same. */
  simd?: boolean | null;
  /** Whether to try the other readings of the game's open rules, as it does by default. */
  readings?: boolean | null;
  /** Asks how much larger the defence could be, and still be beaten with this chance. */
  margin?: number | null;
  /** The survivors of a real battle, by group, to be told how lucky it was. */
  actual?: {
    [k: string]: number;
  };
  /** Whether to draw how the attacker's losses vary. */
  plot?: boolean;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface BattleOddsAnswer {
  /** Whose rules it was fought by. */
  rules: BattleGame;
  /** The engine that fought it. */
  engine: BattleEngine;
  /** The seed that, with `runs`, gives these figures again. */
  seed: number;
  /** How many times it was fought. */
  runs: number;
  /** Who wins. */
  outcomes: Outcomes;
  /** How many rounds or cycles it takes. */
  rounds: Summary;
  /** What becomes of the attacker. */
  attacker: SideOdds;
  /** What becomes of the defender. */
  defender: SideOdds;
  /** What becomes of Ferion's planet. */
  planet?: PlanetOdds | null;
  /** What OGame's battle leaves behind, and the profit. */
  spoils?: SpoilsOdds | null;
  /** Each player's part, on a side that has several. */
  fleets?: AllyOdds[];
  /** The chance that each wave wins its own battle, if there are several. */
  waves?: Rate[];
  /** The guess at the defender that these figures are for: the worst for the attacker. */
  guess?: string | null;
  /** Each guess's odds. */
  guesses?: Odds[];
  /** The guesses that were not fought, because the job was stopped first. */
  guesses_not_reached?: string[];
  /** What is not known of the enemy, if any of its figures is a range. The odds are then over the ranges. */
  unknowns?: Unknowns | null;
  /** The other ways to read the game's open rules that move the attacker's chance. */
  readings: Reading[];
  /** What was worked out from the scenario, such as the range of a rule that real hits allow. */
  assumptions?: string[];
  /** Why the attacker has no chance, if it has none. */
  why?: string | null;
  /** How much larger the defence could be. */
  margin?: Margin | null;
  /** How lucky a real battle was. */
  luck?: Luck[];
  /** The attacker's losses, as SVG. */
  plot?: string | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** The chance of each result. */
export interface Outcomes {
  /** The attacker wins. */
  attacker: Rate;
  /** Neither does. */
  draw: Rate;
  /** The defender wins. */
  defender: Rate;
}
/** How often something happened, with its 95% interval. */
export interface Rate {
  /** The share of the trials, from 0 to 1. */
  p: number;
  /** The lower end of the interval. */
  low: number;
  /** The upper end of the interval. */
  high: number;
}
/** How a figure varies from trial to trial. */
export interface Summary {
  /** The average. */
  mean: number;
  /** The standard deviation of one trial. */
  sd: number;
  /** The least seen. */
  min: number;
  /** One trial in twenty is this low or lower. */
  p5: number;
  /** Half of the trials are this low or lower. */
  median: number;
  /** Only one trial in twenty is higher. */
  p95: number;
  /** The most seen. */
  max: number;
}
/** What becomes of one side. */
export interface SideOdds {
  /** Its groups, in the order listed. */
  units: GroupOdds[];
  /** The cost of its destroyed units, all resources added up. `None` if no group has a cost. */
  value_lost: Summary | null;
  /** The average loss of each resource that the costs name. */
  resources_lost: {
    [k: string]: number;
  };
  /** Where its fire goes in an average Aleryos battle. */
  damage?: DamageSplit | null;
}
/** What becomes of one group. */
export interface GroupOdds {
  /** Its name. */
  name: string;
  /** The units that it starts with. For a range, it is their average. */
  count: number;
  /** What one costs, all resources added up. */
  cost: number | null;
  /** The units that are left. */
  survivors: Summary;
}
/** One side's fire, in a game that accounts for it: `raw + critical = dodged + aegis + shield + hull + overkill`. */
export interface DamageSplit {
  /** The power of all shots fired. */
  raw: number;
  /** What critical hits added. */
  critical: number;
  /** What was dodged. */
  dodged: number;
  /** What an Aegis stopped. */
  aegis: number;
  /** What shields took. */
  shield: number;
  /** What hulls took. */
  hull: number;
  /** What landed on units with no hull left. */
  overkill: number;
}
/** What becomes of Ferion's planet. */
export interface PlanetOdds {
  /** The chance that it changes owner. */
  captured: Rate;
  /** The energy left. */
  energy: Summary;
  /** The troops left. */
  troops: Summary;
  /** The population left. */
  population: Summary;
  /** The buildings left, other than defence buildings. */
  buildings: Summary;
  /** The defence buildings left. */
  defence_buildings: Summary;
}
/** What OGame's battles leave behind. Sums are of metal, crystal and deuterium together. */
export interface SpoilsOdds {
  /** The debris field, after any reapers have taken their share. */
  debris: Summary;
  /** The recyclers that it takes. */
  recyclers: Summary;
  /** What the attacker carries off. */
  plunder: Summary;
  /** The chance of a moon, for a planet that has none. */
  moon_chance: Summary;
  /** The defender's loss, less the defences that are rebuilt. */
  defender_loss: Summary;
  /** Plunder and debris, less losses and fuel. */
  attacker_profit: Summary;
  /** The same if the attacker does not collect the debris. */
  attacker_profit_without_debris: Summary;
  /** Debris less losses and plunder. */
  defender_profit: Summary;
  /** The same if the defender does not collect the debris. */
  defender_profit_without_debris: Summary;
  /**
   * The average debris, as metal, crystal and deuterium.
   *
   * @minItems 3
   * @maxItems 3
   */
  debris_by_resource: [number, number, number];
  /**
   * The average plunder, likewise.
   *
   * @minItems 3
   * @maxItems 3
   */
  plunder_by_resource: [number, number, number];
  /** The attacker's flight. Without it, no fuel is counted. */
  flight: RaidFlight | null;
  /** What each side's reapers take of the debris at once, on average. It is in both of that side's profits. */
  reaped: {
    /** The attacker's. */
    attacker: number;
    /** The defender's. */
    defender: number;
  };
  /** The value of the ships that each side's space dock can repair, likewise. */
  repairable: {
    /** The attacker's. */
    attacker: number;
    /** The defender's. */
    defender: number;
  };
  /** The chance that the attacker wins and its deathstars destroy the moon, if its diameter is given. */
  moon_destroyed: number;
  /** The chance that the attacker's fleet is lost in trying that. It is in no profit. */
  deathstars_backfire: number;
}
/** The way to a battle. */
export interface RaidFlight {
  /** How long it takes one way. */
  seconds: number;
  /** The deuterium that it takes, there and back. */
  fuel: number;
}
/** One player's part in an allied battle, on average. */
export interface AllyOdds {
  /** Which side it is on. */
  side: Side;
  /** Its fleet's name. */
  name: string;
  /** The cost of its destroyed units. */
  value_lost: number;
  /** Its flight, if it attacks and that is known. */
  flight: RaidFlight | null;
  /** Its share of the plunder, by its surviving holds. */
  plunder: number;
}
/** What will happen in a battle. */
export interface Odds {
  /** Whose rules it was fought by. */
  rules: BattleGame;
  /** The engine that fought it. */
  engine: BattleEngine;
  /** The seed that, with `runs`, gives these figures again. */
  seed: number;
  /** How many times it was fought. */
  runs: number;
  /** Who wins. */
  outcomes: Outcomes;
  /** How many rounds or cycles it takes. */
  rounds: Summary;
  /** What becomes of the attacker. */
  attacker: SideOdds;
  /** What becomes of the defender. */
  defender: SideOdds;
  /** What becomes of Ferion's planet. */
  planet?: PlanetOdds | null;
  /** What OGame's battle leaves behind, and the profit. */
  spoils?: SpoilsOdds | null;
  /** Each player's part, on a side that has several. */
  fleets?: AllyOdds[];
  /** The chance that each wave wins its own battle, if there are several. */
  waves?: Rate[];
  /** The guess at the defender that these figures are for: the worst for the attacker. */
  guess?: string | null;
  /** Each guess's odds. */
  guesses?: Odds[];
  /** The guesses that were not fought, because the job was stopped first. */
  guesses_not_reached?: string[];
  /** What is not known of the enemy, if any of its figures is a range. The odds are then over the ranges. */
  unknowns?: Unknowns | null;
  /** The other ways to read the game's open rules that move the attacker's chance. */
  readings: Reading[];
  /** What was worked out from the scenario, such as the range of a rule that real hits allow. */
  assumptions?: string[];
  /** Why the attacker has no chance, if it has none. */
  why?: string | null;
}
/** What is not known of the enemy. */
export interface Unknowns {
  /** The side that `worst` is the worst for: the one with no ranges of its own. */
  side: Side;
  /** Each figure that is a range. */
  figures: Unknown[];
  /** The attacker's chance against the enemy that has each figure's `worst`. */
  worst_win: Rate;
  /** The figure that moves the chance most, if any moves it. */
  matters_most: string | null;
  /** Whether earlier battles have narrowed the ranges. */
  is_narrowed: boolean;
}
/** One figure that is a range. */
export interface Unknown {
  /** As a sweep names it, such as `defender.Sentinel.shields`. */
  figure: string;
  /**
   * Its ends as they are stated.
   *
   * @minItems 2
   * @maxItems 2
   */
  range: [number, number];
  /**
   * The ends between which it lies nine times in ten, or as nearly that as whole numbers allow.
   *
   * @minItems 2
   * @maxItems 2
   */
  likely: [number, number];
  /** It is as likely to be above this as below. */
  median: number;
  /** Its value in the worst corner or, after earlier battles, in the hardest enemy that is left. */
  worst: number;
  /** The attacker's chance if it is in the lowest third of its values. */
  win_if_low: Rate;
  /** The same for the highest third. */
  win_if_high: Rate;
}
/** Another way to read the game's rules, and what it does to the odds. */
export interface Reading {
  /** The line of a scenario that chooses it, or one line for each of several rules. */
  switch: string;
  /** The chance with that line. */
  win: Rate;
}
/** How far a defence can grow. */
export interface Margin {
  /** The chance of winning that is wanted. */
  win: number;
  /** What the defence can be multiplied by, whatever the guess, the reading and the ranges. Under 1 it is already too large, and 0 if any is. */
  factor: number;
  /** Whether no larger one was tried. */
  is_at_least: boolean;
  /** The factor under the usual reading of the game's open rules, if it is larger. */
  usual_factor: number | null;
  /** The switch of the reading that sets the factor, if it is not the usual one. */
  reading: string | null;
}
/** How one side fared. */
export interface Luck {
  /** Which. */
  side: Side;
  /** The value that it lost, or the units if none has a cost. */
  lost: number;
  /** What it loses on average. */
  expected: number;
  /** The share of battles in which it loses more, with half of those in which it loses the same. */
  luckier_than: number;
}
/** An error or a warning. */
export interface Remark {
  /** Its kind, which stays the same in every release. */
  code: Code;
  /** The cause, in one sentence. */
  message: string;
  /** What to try. */
  hint: string | null;
  /** The request's key at fault, then the keys and indices within its value, as far as they are known. */
  path: PathStep[];
  /** The line within that key's text, from 1. */
  line: number | null;
  /** All of it, as the command line draws it. */
  text: string;
}
/** Asks what to send, or what to build. The scenario's counts are the most that the player has. */
export interface BattlePlanRequest {
  /** The least chance of winning or, for the defender, of holding. It is 0.95 by default. */
  win?: number | null;
  /** What to make the best of. */
  goal?: BattleGoal;
  /** Whose units to choose. */
  side?: Side;
  /** A sum to build the strongest mix for, whatever the scenario's counts. */
  budget?: number | null;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface PlannedBattleAnswer {
  /** What was asked. */
  request: BattlePlanTerms;
  /** The seed that gives this plan again. */
  seed: number;
  /** Whether it wins as often as was asked. If not, it has the best odds that were found. */
  is_enough: boolean;
  /** Whether the groups have costs. If not, each unit counts as 1. */
  is_priced: boolean;
  /** All resources added up. */
  cost: number;
  /** Every group of the side, in the scenario's order. */
  units: PlannedGroup[];
  /** Its chance of winning or, for the defender, of not being beaten. */
  win: Rate;
  /** Its average loss. */
  loss: number;
  /** The enemy's. */
  enemy_loss: number;
  /** Its average profit with the debris and after its fuel, in OGame. */
  profit: number | null;
  /** The same for each hour that it is away, if its flight is known. */
  profit_an_hour: number | null;
  /** What the attacker carries off on average, in OGame. */
  plunder: number | null;
  /** The debris that it leaves on average, which takes recyclers to collect. */
  debris: number | null;
  /** The attacker's flight, if that is known. */
  flight: RaidFlight | null;
  /** The battles behind these figures. */
  runs: number;
  /** Other mixes that do nearly as well. */
  near_ties: PlannedFleet[];
  /** With a budget, all of it spent on each design in turn. */
  alone: PlannedFleet[];
  /** The chosen fleet's chance under the usual reading of the game's open rules, if another lowers it. */
  usual_win: Rate | null;
  /** The readings under which its chance is another than that. */
  readings: Reading[];
  /** The fleet that would do under the usual reading alone, if it is another. */
  usual_fleet: UsualFleet | null;
  /** What was worked out from the scenario, such as the range of a rule that real hits allow. */
  assumptions: string[];
  /** Why there is no chance, if there is none. */
  why: string | null;
  /** How many fleets were tried. */
  fleets_tried: number;
  /** The scenario's text, with the chosen fleet in it. */
  scenario: string;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** What to look for. */
export interface BattlePlanTerms {
  /** The least chance of winning or, for the defender, of not being beaten. */
  win: number;
  /** What to make the best of. */
  goal: BattleGoal;
  /** Whose fleet to choose. */
  side: Side;
  /** A sum to build the strongest mix for, whatever the scenario's counts. */
  budget: number | null;
}
/** So many of one group. */
export interface PlannedGroup {
  /** Its name. */
  name: string;
  /** How many to send or build. */
  count: number;
}
/** A fleet, with its odds from trials that had no part in the search. They are against the worst guess, under the worst reading. */
export interface PlannedFleet {
  /** All resources added up. */
  cost: number;
  /** Every group of the side, in the scenario's order. */
  units: PlannedGroup[];
  /** Its chance of winning or, for the defender, of not being beaten. */
  win: Rate;
  /** Its average loss. */
  loss: number;
  /** The enemy's. */
  enemy_loss: number;
  /** Its average profit with the debris and after its fuel, in OGame. */
  profit: number | null;
  /** The same for each hour that it is away, if its flight is known. */
  profit_an_hour: number | null;
  /** What the attacker carries off on average, in OGame. */
  plunder: number | null;
  /** The debris that it leaves on average, which takes recyclers to collect. */
  debris: number | null;
  /** The attacker's flight, if that is known. */
  flight: RaidFlight | null;
  /** The battles behind these figures. */
  runs: number;
}
/** The best fleet if the game's open rules are as we usually read them. */
export interface UsualFleet {
  /** All resources added up. */
  cost: number;
  /** Every group of the side, in the scenario's order. */
  units: PlannedGroup[];
  /** Its chance of winning or, for the defender, of not being beaten. */
  win: Rate;
  /** Its average loss. */
  loss: number;
  /** The enemy's. */
  enemy_loss: number;
  /** Its average profit with the debris and after its fuel, in OGame. */
  profit: number | null;
  /** The same for each hour that it is away, if its flight is known. */
  profit_an_hour: number | null;
  /** What the attacker carries off on average, in OGame. */
  plunder: number | null;
  /** The debris that it leaves on average, which takes recyclers to collect. */
  debris: number | null;
  /** The attacker's flight, if that is known. */
  flight: RaidFlight | null;
  /** The battles behind these figures. */
  runs: number;
  /** The reading that is worst for it, and its chance then. */
  worst: Reading;
}
/** Asks which ships to design in the scenario's shipyard, and how many to build. */
export interface BattleDesignRequest {
  /** The least chance of winning or, for the defender, of holding. It is 0.95 by default. */
  win?: number | null;
  /** What to build the strongest fleet for, in place of the cheapest that meets a chance. */
  budget?: SumOrResources | null;
  /** The player's side. */
  side?: Side;
  /** Whether to design the enemy's ships instead: the fleet that would destroy the player's own. */
  counter?: boolean;
  /** Whether the side's groups stay, and fight beside the new ones. By default the new ones take their place. */
  keep?: boolean;
  /** The least share of a Ferion planet's buildings, and of its population, that its capture should leave. */
  intact?: number | null;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface BattleDesignAnswer {
  /** Whose ships they are. */
  side: Side;
  /** The chance that was asked for. `None` with a budget. */
  wanted: number | null;
  /** The budget, with all resources added up. */
  budget: number | null;
  /** The share of the planet that was to be left. */
  wanted_intact: number | null;
  /** The seed that gives this answer again. */
  seed: number;
  /** Whether it does all that was asked. If not, it is the best that was found. */
  is_enough: boolean;
  /** All resources added up. */
  cost: number;
  /** Each resource, if the prices name them. */
  resources: {
    [k: string]: number;
  };
  /** Each design. */
  units: DesignedGroup[];
  /** Its chance of winning or, for the defender, of not being beaten. */
  win: Rate;
  /** Its average loss. */
  loss: number;
  /** The share of the planet's buildings or population, whichever is less, that its capture leaves on average. */
  intact: number | null;
  /** Why it wins, or why it has no chance. */
  why: string;
  /** The battles behind these figures. */
  runs: number;
  /** The scenario's text, with this fleet in it. */
  scenario: string;
  /** Good fleets of other kinds. */
  alternatives: DesignedFleet[];
  /** What a little more of each figure would add to the best fleet, the best buy first. */
  worth: DesignWorth[];
  /** The readings of the game's open rules under which the best fleet's chance is another than under the usual one. */
  readings: Reading[];
  /** The best fleet under the usual reading alone, if that is clearly better. Its odds are under that reading. */
  usual_fleet: DesignedFleet | null;
  /** What it takes for granted, such as the worst corner of the enemy's ranges. */
  assumptions: string[];
  /** How many fleets were tried. */
  fleets_tried: number;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** So many ships of one design. */
export interface DesignedGroup {
  /** A name for it, after its role. */
  name: string;
  /** How many to build. */
  count: number;
  /** What one costs, all resources added up. */
  cost: number;
  /** Its chassis, in a game that has them. */
  chassis: string | null;
  /** Its points of each figure, or its number of each component. */
  parts: {
    [k: string]: number;
  };
}
/** One fleet to build. Its odds are from new trials against the worst guess, under the worst reading. */
export interface DesignedFleet {
  /** All resources added up. */
  cost: number;
  /** Each resource, if the prices name them. */
  resources: {
    [k: string]: number;
  };
  /** Each design. */
  units: DesignedGroup[];
  /** Its chance of winning or, for the defender, of not being beaten. */
  win: Rate;
  /** Its average loss. */
  loss: number;
  /** The share of the planet's buildings or population, whichever is less, that its capture leaves on average. */
  intact: number | null;
  /** Why it wins, or why it has no chance. */
  why: string;
  /** The battles behind these figures. */
  runs: number;
  /** The scenario's text, with this fleet in it. */
  scenario: string;
}
/** What more of one thing would add. */
export interface DesignWorth {
  /** The design. */
  group: string;
  /** A figure, a component, or `count`. */
  part: string;
  /** How much more of it, on each ship. */
  more: number;
  /** What that costs for the whole fleet. */
  cost: number;
  /** What it adds to the chance. */
  gain: number;
  /** The same for one unit of cost. */
  gain_per_cost: number;
  /** Whether the shipyard's limits allow it. If not, something else must make room. */
  fits: boolean;
}
/** Asks which of many OGame planets to raid, and with what. The attacker's counts are the ships that the player has. */
export interface BattleTargetsRequest {
  /** The espionage reports, one after another. */
  reports: TextOrKeys;
  /** The least chance of winning. It is 0.95 by default. */
  win?: number | null;
  /** `profit` or `profit_an_hour`. It is the second if every flight is known. */
  goal?: BattleGoal | null;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface TargetRankingAnswer {
  /** What they are ranked by. */
  goal: BattleGoal;
  /** The least chance of winning. */
  win: number;
  /** The seed that gives this ranking again. */
  seed: number;
  /** The best first. Those that cannot be beaten follow, and then those that could not be planned. */
  targets: RankedTarget[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One target. */
export interface RankedTarget {
  /** Its report's place in the text, from 1. */
  report: number;
  /** What its report calls it. */
  name: string;
  /** Where it is. */
  coordinates: string | null;
  /** Whether its fleet wins as often as was asked. */
  is_enough: boolean;
  /** What to send. If nothing is enough, it is the fleet with the best odds. */
  fleet: PlannedFleet | null;
  /** Why it has no fleet, or no chance. */
  why: string | null;
  /** What its plan takes for granted. */
  assumptions: string[];
}
/** Asks for one battle's report. */
export interface BattleFightRequest {
  /** Which of the seed's battles, from 0. */
  trial?: number | null;
  /** Which battle of a run, in place of `trial`. */
  pick?: BattlePick | null;
  /** The length of that run: 1,000 by default, and fewer if that is slow. */
  runs?: number | null;
  /** Which guess at the defender to fight. */
  guess?: string | null;
  /**
   * The attacker's and the defender's names.
   *
   * @minItems 2
   * @maxItems 2
   */
  players?: [string, string] | null;
  /** Where it is fought. */
  place?: string | null;
  /** The day that it is fought on. */
  day?: number | null;
  /** Whether the answer has every event, as it does by default, or only each round's totals. */
  events?: boolean | null;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface ReportedBattleAnswer {
  format: string;
  version: number;
  rules: BattleGame;
  scale: number;
  /** As text, since JavaScript's numbers cannot hold every seed. */
  seed: string;
  trial: number;
  place: string | null;
  day: number | null;
  /** Something that each side has one of. */
  players: {
    /** The attacker's. */
    attacker: string;
    /** The defender's. */
    defender: string;
  };
  winner: Winner;
  rounds: number;
  attacker: ReportFleet;
  defender: ReportFleet;
  planet: PlanetState | null;
  spoils: Spoils | null;
  waves: ReportWave[];
  /** The other ways to read the game's open rules that move the odds of this battle. Absent if none was tried. */
  readings?: Reading[] | null;
  /** The rule that kept the attacker from winning, if one did. */
  why?: string | null;
  /** Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs. */
  designs?: {
    /** The attacker's. */
    attacker: {
      [k: string]: unknown;
    };
    /** The defender's. */
    defender: {
      [k: string]: unknown;
    };
  } | null;
  /** What its game calls a round. */
  round_name: string;
  /**
   * For each wave and each of its rounds, every unit's shield at the start, as runs of `[units, shield]`.
   *
   * A wave has none without events, or in a game whose shields never wear down.
   */
  shields: [number, number][][][];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
export interface ReportFleet {
  units: ReportGroup[];
}
export interface ReportGroup {
  name: string;
  count: number;
  survivors: number;
}
/** What a siege can change on a planet. */
export interface PlanetState {
  /** The first line of defence. */
  energy: number;
  /** The second line, unless the population is. */
  troops: number;
  /** The people. */
  population: number;
  /** The buildings that give no attack or shields. */
  buildings: number;
  /** Those that do. */
  defence_buildings: number;
}
/** What one battle, or one raid, leaves behind. Lists are of metal, crystal and deuterium. */
export interface Spoils {
  /**
   * The debris field, after any reapers have taken their share.
   *
   * @minItems 3
   * @maxItems 3
   */
  debris: [number, number, number];
  /**
   * What the attacker carries off.
   *
   * @minItems 3
   * @maxItems 3
   */
  plunder: [number, number, number];
  /** The cost of what each side lost, and did not have rebuilt. */
  lost: {
    /** The attacker's. */
    attacker: number;
    /** The defender's. */
    defender: number;
  };
  /** For a planet that has no moon. */
  moon_chance: number;
  /** How much of the debris one recycler carries. */
  recycler_hold: number;
  /** The deuterium of the attacker's flight. It is 0 if the flight is not known. */
  fuel: number;
  /** What each side's reapers take of the debris at once. */
  reaped: {
    /** The attacker's. */
    attacker: number;
    /** The defender's. */
    defender: number;
  };
  /** The value of the ships that each side's space dock can repair. */
  repairable: {
    /** The attacker's. */
    attacker: number;
    /** The defender's. */
    defender: number;
  };
  /** The chance that the attacker's deathstars destroy the moon. */
  moon_destroyed: number;
  /** The chance that the attacker's fleet is lost in trying that. */
  deathstars_backfire: number;
}
/** One engagement. Its groups are the report's, in the same order. */
export interface ReportWave {
  winner: Winner;
  /** Something that each side has one of. */
  groups: {
    /** The attacker's. */
    attacker: ReportSquad[];
    /** The defender's. */
    defender: ReportSquad[];
  };
  planet: ReportPlanet | null;
  /** Each round, or each run of rounds where there are very many. */
  rounds: ReportRound[];
  /** `None` in a battle that is too large for them. */
  events?: ReportEvent[] | null;
}
/** A group in one wave. */
export interface ReportSquad {
  count: number;
  survivors: number;
  rebuilt: number;
  /** Whether dock protection kept it out of the battle. */
  is_docked: boolean;
  full_hull: number;
  full_shield: number;
  /** Its units in order, as runs of so many with the same hull and shield. Empty without events. */
  before?: [number, number, number][];
  after?: [number, number, number][];
}
export interface ReportPlanet {
  /** Without them, damage takes the population. */
  has_troops: boolean;
  energy_capacity: number;
  max_population: number;
  before: PlanetState;
  after: PlanetState;
}
/** What happened up to the end of a round, since the last one that is listed. */
export interface ReportRound {
  round: number;
  /** Something that each side has one of. */
  fire: {
    /** The attacker's. */
    attacker: ReportFire;
    /** The defender's. */
    defender: ReportFire;
  };
  /** Something that each side has one of. */
  survivors: {
    /** The attacker's. */
    attacker: number[];
    /** The defender's. */
    defender: number[];
  };
  planet?: PlanetState | null;
}
/** One side's shots, and the points that they took. */
export interface ReportFire {
  shots: number;
  shield: number;
  hull: number;
  split?: DamageSplit | null;
  /** The weapons of all its shots added up, in a game whose own reports show that. */
  strength?: number | null;
  /** What the enemy's shields stopped of that strength. */
  absorbed?: number | null;
}
/** Asks for a stored report to be checked. The report is the request's file. */
export interface BattleReplayRequest {
  /** Whether the answer has every event, as it does by default, or only each round's totals. */
  events?: boolean | null;
}
/** Asks for the odds as one or two of a scenario's figures vary. */
export interface BattleSweepRequest {
  /** One figure or two. */
  vary: TextOrAxis[];
  /** How many battles to fight at each point: 4,000 by default, and fewer if that is slow. */
  runs?: number | null;
  /** Whether to draw a line, or for two figures a heat map. */
  plot?: boolean;
  /** The scenario. It may be left out if `attacker` and `defender` are given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted fleet list or a CSV, to take the attacker from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show as empty, and research as level 0. */
  unseen_as_empty?: boolean;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** A figure, and the values to give it. */
export interface Axis {
  /** Such as `attacker.cruiser`, `attacker.tech.weapons` or `defender.planet.energy`. */
  figure: string;
  /** In order. */
  values: number[];
  /** For a figure that is a name, such as a chassis, the names. The values are then places in this list, from 0. */
  names?: string[];
}
/** What a question found, with the doubts about it. */
export interface BattleSweepAnswer {
  /** The same for every point. */
  seed: number;
  /** One or two. */
  axes: Axis[];
  /** Their product, or as much of it as was done when the job was stopped. */
  points: SweepPoint[];
  /** The other ways to read the game's open rules, at each point where they move the attacker's chance. */
  readings: PointReading[];
  /** The attacker's chance, as SVG. */
  plot?: string | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** The odds at one point. With guesses at the defender, against the worst. */
export interface SweepPoint {
  /** One for each axis. */
  at: number[];
  /** The battles fought. */
  runs: number;
  /** The attacker's chance. */
  win: Rate;
  /** The lowest that another reading of the game's open rules makes it. */
  lowest_win: number;
  /** The highest. */
  highest_win: number;
  /** The chance of a draw. */
  draw: number;
  /** What the attacker's units cost, if they have a cost. It follows a shipyard's prices. */
  attacker_cost: number | null;
  /** The defender's. */
  defender_cost: number | null;
  /** The attacker's average loss: its value, or its units if none has a cost. */
  attacker_loss: number;
  /** The defender's. */
  defender_loss: number;
  /** The attacker's, with the debris, in OGame. */
  profit: number | null;
  /** Why the attacker has no chance, if it has none. */
  why: string | null;
}
/** A reading at one point of a sweep. */
export interface PointReading {
  /** The point's value on each axis. */
  at: number[];
  /** The line of a scenario that chooses it, or one line for each of several rules. */
  switch: string;
  /** The chance with that line. */
  win: Rate;
}
/** Asks how a campaign goes, day by day, or with `runs` for the odds of the whole of it. */
export interface BattleCampaignRequest {
  /** The campaign. */
  campaign: TextOrKeys;
  /** The file that its `designs_file` names. */
  designs?: TextOrKeys | null;
  /** How many times to play it, for its odds. They rest on every fleet, so they go with no `viewer`. */
  runs?: number | null;
  /** The player whose news and knowledge alone are shown. */
  viewer?: string | null;
  /** Which of the seed's playings, from 0. */
  trial?: number | null;
  /** The name of a report in the news. The answer is then that report. */
  report?: string | null;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What happened, and how things stand at the end. */
export interface Story {
  /** With `trial`, it gives this story again. */
  seed: number;
  /** Its number among the seed's. */
  trial: number;
  /** The player whose knowledge this is. */
  viewer: string | null;
  /** Every player. */
  players: string[];
  /** The last day on which anything happens. */
  day: number;
  /** In the order of events. */
  news: News[];
  /** Every planet. */
  planets: PlanetView[];
  /** Every fleet, or the viewer's own. */
  fleets: FleetView[];
  /** The other ways to read the game's open rules under which the same dice give a planet to another player. */
  readings: StoryReading[];
}
/** What one player is told. */
export interface News {
  /** When. */
  day: number;
  /** Who is told. */
  player: string;
  /** What. */
  text: string;
  /** The file name of the battle's report. */
  report: string | null;
}
/** A planet as it is, or as the viewer last saw it. */
export interface PlanetView {
  /** Its name, or its coordinates. */
  name: string;
  /** Its coordinates. */
  at: string;
  /** Who holds it. */
  owner: string;
  /** The day that `state` is of. Both are `None` for an enemy's planet that the viewer has not fought at. */
  seen: number | null;
  /** Its figures. */
  state: PlanetState | null;
  /** What it builds. An enemy's is not known. */
  queue: string[] | null;
}
/** A fleet at the end. */
export interface FleetView {
  /** Its name. */
  name: string;
  /** Whose it is. */
  owner: string;
  /** Where it is, or was lost. */
  at: string;
  /** Its groups. */
  units: GroupView[];
}
/** A group at the end. */
export interface GroupView {
  /** Its name. */
  name: string;
  /** The ships that it began with. */
  count: number;
  /** Those that are left. */
  survivors: number;
  /** Their average health, in percent. */
  health: number | null;
}
/** How one playing ends for a planet under another reading of the game's open rules. */
export interface StoryReading {
  /** The line of the campaign that chooses it. */
  switch: string;
  /** The planet. */
  planet: string;
  /** Who holds it then, as far as the viewer would know. */
  player: string;
}
/** How a campaign ends, over many playings. */
export interface Outlook {
  /** With `runs`, it gives these figures again. */
  seed: number;
  /** How many times it was played. */
  runs: number;
  /** Who holds each planet. */
  planets: PlanetOutlook[];
  /** What each player loses. */
  players: PlayerOutlook[];
  /** The other ways to read the game's open rules that move the chance of a planet's likeliest holder. */
  readings: OutlookReading[];
  /** A sentence for each order to attack that met an enemy in no playing, with the cause. */
  idle_orders: string[];
}
/** Who holds a planet at the end. */
export interface PlanetOutlook {
  /** Its name. */
  name: string;
  /** Who holds it at the start. */
  owner: string;
  /** Each player who ever does at the end, the likeliest first. */
  holders: Holder[];
}
/** One player's chance of holding a planet. */
export interface Holder {
  /** Who. */
  player: string;
  /** How often. */
  chance: Rate;
}
/** One player's losses. */
export interface PlayerOutlook {
  /** Who. */
  name: string;
  /** The ships at the start. */
  ships: number;
  /** Those that are destroyed. */
  ships_lost: Summary;
  /** Their cost, where they have one. */
  value_lost: Summary;
}
/** What another reading of the game's open rules does to one planet. */
export interface OutlookReading {
  /** The line of the campaign that chooses it. */
  switch: string;
  /** The planet. */
  planet: string;
  /** Who is likeliest to hold it under the usual reading. */
  player: string;
  /** That player's chance under this one. */
  chance: Rate;
}
/** A report, with what it takes to show it. */
export interface ReportedBattle {
  format: string;
  version: number;
  rules: BattleGame;
  scale: number;
  /** As text, since JavaScript's numbers cannot hold every seed. */
  seed: string;
  trial: number;
  place: string | null;
  day: number | null;
  /** Something that each side has one of. */
  players: {
    /** The attacker's. */
    attacker: string;
    /** The defender's. */
    defender: string;
  };
  winner: Winner;
  rounds: number;
  attacker: ReportFleet;
  defender: ReportFleet;
  planet: PlanetState | null;
  spoils: Spoils | null;
  waves: ReportWave[];
  /** The other ways to read the game's open rules that move the odds of this battle. Absent if none was tried. */
  readings?: Reading[] | null;
  /** The rule that kept the attacker from winning, if one did. */
  why?: string | null;
  /** Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs. */
  designs?: {
    /** The attacker's. */
    attacker: {
      [k: string]: unknown;
    };
    /** The defender's. */
    defender: {
      [k: string]: unknown;
    };
  } | null;
  /** What its game calls a round. */
  round_name: string;
  /**
   * For each wave and each of its rounds, every unit's shield at the start, as runs of `[units, shield]`.
   *
   * A wave has none without events, or in a game whose shields never wear down.
   */
  shields: [number, number][][][];
}
/** Asks for a scenario from whatever OGame lets a player copy, or from a spreadsheet's CSV. */
export interface BattleImportRequest {
  /** What was pasted. */
  text: TextOrKeys;
  /** Whose units they are. By default they are the defender's if the text shows a planet. */
  side?: Side | null;
  /** A CSV's game. By default its columns tell. */
  rules?: BattleGame | null;
  /** A scenario to put the units into. */
  scenario?: TextOrKeys | null;
  /** A second text, for the attacker. `text` is then the defender's. */
  attacker?: TextOrKeys | null;
  /** An OGame server's `serverData.xml`, to take the settings from. */
  server?: TextOrKeys | null;
  /** The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out. */
  seed?: number | null;
  /** How many threads to use, one for each core by default. The answer is the same. */
  threads?: number | null;
}
/** What a question found, with the doubts about it. */
export interface BattleImportAnswer {
  /** Whose units they are. */
  rules: BattleGame;
  /** Unless it is stated, the defender if the text shows resources or what cannot fly, and otherwise the attacker. */
  side: Side;
  /** The groups. */
  units: {
    [k: string]: unknown;
  }[];
  /** The levels of weapons, shielding and armour, if any research is shown. */
  tech: {
    [k: string]: unknown;
  } | null;
  /** The resources, if any are shown. */
  resources: {
    [k: string]: unknown;
  } | null;
  /** All the side's keys that are shown, such as `class`, `lifeforms` and the whole of `tech`, as a scenario has them. */
  keys: {
    [k: string]: unknown;
  };
  /** Those of `fleet`, `defence` and `research` that a pasted text does not show. */
  unseen: string[];
  /** The share of the resources that can be plundered, if it is shown. */
  plunder: number | null;
  /** The keys of `settings` that it gives, such as those of a server. */
  settings: {
    [k: string]: unknown;
  };
  /** Each side that it tells of. */
  sides: ImportedSide[];
  /** The scenario's text. */
  scenario: string;
  /** How lucky the battle of a combat report was. */
  fought?: BattleFought | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** What a text says of one side. */
export interface ImportedSide {
  /** Unless it is stated, the defender if the text shows resources or what cannot fly, and otherwise the attacker. */
  side: Side;
  /** The groups. */
  units: {
    [k: string]: unknown;
  }[];
  /** The levels of weapons, shielding and armour, if any research is shown. */
  tech: {
    [k: string]: unknown;
  } | null;
  /** The resources, if any are shown. */
  resources: {
    [k: string]: unknown;
  } | null;
  /** All the side's keys that are shown, such as `class`, `lifeforms` and the whole of `tech`, as a scenario has them. */
  keys: {
    [k: string]: unknown;
  };
  /** Those of `fleet`, `defence` and `research` that a pasted text does not show. */
  unseen: string[];
}
/** A real battle among all the ways that it could have gone. */
export interface BattleFought {
  /** How each side fared. */
  luck: Luck[];
  /** How many battles it was compared with. */
  runs: number;
  /** The seed of their dice. */
  seed: number;
}
/** Asks for a scenario's units after research, bonuses and mass, or else for OGame's catalogue. */
export interface BattleUnitsRequest {
  /** The scenario. */
  scenario?: TextOrKeys | null;
  /** The file that its `designs_file` names. */
  designs?: TextOrKeys | null;
  /** Without a scenario, which of OGame's catalogues to list. */
  catalogue?: Catalogue | null;
}
/** What a question found, with the doubts about it. */
export interface UnitSheetAnswer {
  /** The rows. Each has the same keys. */
  units: {
    [k: string]: Figure;
  }[];
  /** The other ways to read the game's open rules that change a figure. */
  readings: UnitReading[];
  /** What was worked out from the scenario, and the figures rest on. */
  assumptions: string[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** The figures that another reading of the game's open rules changes. */
export interface UnitReading {
  /** The line of a scenario that chooses it. */
  switch: string;
  /** The sheet's rows in the same order, with only the keys that change in any of them. */
  units: {
    [k: string]: Figure;
  }[];
}
/** Asks how many of OGame's interplanetary missiles clear a defence, and what a salvo destroys. */
export interface BattleMissilesRequest {
  /** The scenario. It may be left out if `defender` is given. */
  scenario?: TextOrKeys | null;
  /** The file that the scenario's `designs_file` names. */
  designs?: TextOrKeys | null;
  /** A pasted text, to take the attacker's research from. */
  attacker?: TextOrKeys | null;
  /** A pasted espionage report or a CSV, to take the defender from. */
  defender?: TextOrKeys | null;
  /** A server's serverData.xml, to take its speed and its size from. */
  server?: TextOrKeys | null;
  /** Whether to take what a pasted text does not show of the defender as empty. */
  unseen_as_empty?: boolean;
  /** The attacker's level of Weapons Technology, in place of the scenario's. */
  weapons?: number | null;
  /** The defender's, in place of the scenario's. */
  anti_ballistic_missiles?: number | null;
  /** How many missiles to fire. */
  salvo?: number | null;
  /** The defence that the salvo is aimed at. By default it is the first in the game's order. */
  target?: string | null;
  /** Which guess at the defender to fire at. By default it is the one that takes the most missiles. */
  guess?: string | null;
}
/** What a question found, with the doubts about it. */
export interface MissilesAnswer {
  /** The guess at the defender that this is for. */
  guess: string | null;
  /** What one missile does to hulls. */
  damage: number;
  /** Each stops one missile. Null if their number is not known, and then none is counted. */
  anti_ballistic_missiles: number | null;
  /** The missiles that destroy every defence, with those that are stopped. */
  to_clear: number;
  /**
   * Their metal, crystal and deuterium.
   *
   * @minItems 3
   * @maxItems 3
   */
  cost: [number, number, number];
  /** What the whole defence cost its owner. */
  value: number;
  /** Each group of defences, in the game's order. */
  defences: MissileTarget[];
  /** What a given number of missiles does. */
  salvo: Salvo | null;
  /** The systems that the attacker's missiles reach, if the Impulse Drive is known. */
  range: number | null;
  /** The flight, if both coordinates are known and lie in one galaxy. */
  flight: MissileFlight | null;
  /** Why the missiles cannot get there, if they cannot. */
  why: string | null;
  /** What is not known of the game's rules, and matters here. */
  assumptions: string[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One group of defences. */
export interface MissileTarget {
  /** Its name. */
  name: string;
  /** Its units. */
  count: number;
  /** Each one's hull. */
  hull: number;
  /** The missiles that must get through to destroy this group alone. */
  missiles: number;
  /** The units that the salvo destroys, if there is one. */
  destroyed: number | null;
}
/** Some missiles, fired together. */
export interface Salvo {
  /** How many are fired. */
  missiles: number;
  /** Those that anti-ballistic missiles stop. */
  stopped: number;
  /** The group that they are aimed at. Null on a planet with no defence. */
  target: string | null;
  /**
   * Their metal, crystal and deuterium.
   *
   * @minItems 3
   * @maxItems 3
   */
  cost: [number, number, number];
  /** What the destroyed defences cost their owner. */
  value_destroyed: number;
}
/** The missiles' way to the target. */
export interface MissileFlight {
  /** How far it is. */
  systems: number;
  /** How long it takes. */
  seconds: number;
  /** The lowest level of Impulse Drive that reaches it. */
  impulse_drive: number;
}
/** Asks for a scenario both as text and as keys. Its figures are not checked. */
export interface BattleReadRequest {
  /** Either of the two. */
  scenario: TextOrKeys;
}
/** What a question found, with the doubts about it. */
export interface ScenarioFileAnswer {
  /** Its keys. */
  keys: {
    [k: string]: unknown;
  };
  /** Its text. */
  text: string;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** Asks which games have battles, and what their players fill in. */
export interface BattleGamesRequest {}
/** What a question found, with the doubts about it. */
export interface BattleGamesAnswer {
  /** Each one, the best known first. */
  games: BattleGameForm[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One game. */
export interface BattleGameForm {
  /** Its name in a scenario. */
  rules: BattleGame;
  /** Its name as players write it. */
  name: string;
  /** What it calls a round. */
  round_name: string;
  /** The built-in example that it starts with, if there is one. */
  example: string | null;
  /** The keys at the top of a scenario. */
  top: BattleField[];
  /** Each side's own keys. */
  sides: {
    /** The attacker's. */
    attacker: BattleSection[];
    /** The defender's. */
    defender: BattleSection[];
  };
  /** A group's usual keys. One that its side also has is the side's, unless the group gives it. */
  group: BattleField[];
  /** A group's rarer keys. */
  more: BattleField[];
  /** The keys of `shipyard`, in a game that has one. */
  shipyard: BattleField[];
  /** The lists within `shipyard`. Each heading is a list's key, and its fields are those of one entry. */
  shipyard_lists: BattleSection[];
}
/** One thing to fill in. */
export interface BattleField {
  /** A path into the scenario, with points between its steps. */
  key: string;
  /** What a player calls it. */
  label: string;
  /** What is entered. */
  kind: BattleFieldKind;
  /** What it is when it is left empty, in a player's words. */
  usual: string | null;
  /** For a choice, what can be chosen. */
  choices: string[];
  /** What a group that is added starts with. */
  start: string | null;
}
/** Fields under a heading. */
export interface BattleSection {
  /** What they have in common. */
  heading: string;
  /** In order. */
  fields: BattleField[];
}
/** Asks what a delivery pays, and which distance and cargo pay best. */
export interface IncomeRequest {
  /** The type of cargo. [default: compare them all] */
  cargo?: string | null;
  /** The amount that is delivered. One unit of a liquid is 1,000 litres. */
  units?: number;
  /** The length of the route in tiles, from sign to sign: along x plus along y. */
  distance?: number;
  /** The journey time, as the days that the cargo is on board. [default: from the speed] */
  days?: number | null;
  /** The vehicle's average speed, which also gives the best distance. [default: 100 km/h, if no days are given] */
  speed?: number | null;
  /** The kind of vehicle: train, road, ship or aircraft. */
  kind?: TransportMode;
  /** The year of the delivery, in a game that has inflation. */
  year?: number | null;
  /** The month of that year, from 1 to 12. */
  month?: number | null;
  /** The year in which that game started. */
  start_year?: number | null;
  /** That game's interest rate, in percent. */
  interest?: number | null;
  /** What a subsidy multiplies the payment by: 1.5, 2, 3 or 4. */
  subsidy?: number | null;
  /** Each transfer as TILES:DAYS, which are its distance from the origin and the days on board so far. */
  transfers?: [number, number][] | string;
  /** The percentage of a leg's worth that its vehicle is credited with at a transfer. */
  transfer_share?: number;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface IncomeAnswer {
  /** The cargo, or the one that pays best if none was named. */
  cargo: string;
  /** The units delivered. */
  units: number;
  /** The distance in tiles. */
  distance: number;
  /** The days on board. */
  days: number;
  /** The cargo's age, in the game's periods of 2.5 days. */
  age: number;
  /** What it would pay if it took no time, before inflation and subsidy. */
  fresh_income: number;
  /** The share of its worth that the cargo keeps, from 0 to 1. */
  freshness: number;
  /** What inflation multiplies the payment by. */
  inflation: number;
  /** The payment. */
  income: number;
  /** Whether the game's arithmetic would overflow if one wagon held the whole load. None of the base set's can. */
  overflows: boolean;
  /** The distance in tiles at which one load pays most, at this speed. */
  best_distance: number | null;
  /** The days that this journey takes. */
  best_days: number | null;
  /** What it pays. */
  best_income: number | null;
  /** What each vehicle of a chain is credited with, the last included. */
  credits: number[];
  /** Each result is a payment. */
  what_if: WhatIf[];
  /** Each cargo that was compared, the best first. */
  cargoes: CargoIncome[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** A change that a player could make, and what the figure would then be. */
export interface WhatIf {
  /** The change, in words. */
  change: string;
  /** The figure after that change. */
  result: number;
}
/** What one cargo pays for the journey. */
export interface CargoIncome {
  /** Its name. */
  cargo: string;
  /** The payment in pounds. */
  income: number;
  /** The share of its worth that it keeps, from 0 to 1. */
  freshness: number;
}
/** An answer in words, in the player's currency and units. */
export interface Explanation {
  /** The answer itself, in a sentence or two. */
  verdict: string;
  /** How it comes about. */
  reasons: ExplanationBlock[];
  /** Its chart, if it has one. */
  plot: ExplanationPlot | null;
}
/** Some sentences of an explanation. */
export interface ExplanationText {
  /** One or more lines. */
  text: string;
}
/** A table of an explanation. */
export interface ExplanationTable {
  /** One letter a column: `l` for left or `r` for right. Columns beyond it go to the right. */
  alignment: string;
  /** The columns' names. */
  heading: string[];
  /** The cells of each row. */
  rows: string[][];
}
/** The chart of an explanation. */
export interface ExplanationPlot {
  /** What it shows. */
  title: string;
  /** The picture, as SVG. */
  svg: string;
}
/** Asks what a station's rating settles at under a steady service. */
export interface StationRequest {
  /** The vehicle's top speed. [default: 100 km/h] */
  speed?: number | null;
  /** The kind of vehicle: train, road, ship or aircraft. */
  kind?: TransportMode;
  /** The vehicle's age in years. */
  age?: number;
  /** The days between pickups, or 0 if a vehicle is always loading. */
  interval?: number;
  /** You have a statue in the town. */
  statue?: boolean;
  /** The units that are produced in a month, as the game shows them. [default: what is waiting stays as it is] */
  production?: number | null;
  /** The units that each pickup has room for. [default: all] */
  capacity?: number | null;
  /** The units of cargo that are waiting now. */
  waiting?: number;
  /** The rating now, in percent. A new station has 69. */
  rating?: number;
  /** The seed of the dice that decide how much cargo is lost. */
  seed?: number;
  /** The game is on the wallclock, where a month is a minute of 30 days and a year is a period. */
  wallclock?: boolean;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface StationRatingAnswer {
  /** The average rating, out of 255. */
  rating: number;
  /** The same as the game shows it. */
  percent: number;
  /** The lowest that it falls to between pickups. */
  lowest_percent: number;
  /** The highest that it rises to. */
  highest_percent: number;
  /** The days until it first reaches the average. */
  days_to_settle: number;
  /** The units that wait, on average. */
  waiting: number;
  /** The units that are lost in a month. */
  lost_a_month: number;
  /** The seed of the dice for lost cargo. */
  seed: number;
  /** The terms that add up to the rating. */
  terms: RatingTerm[];
  /** Each result is a rating in percent. */
  what_if: WhatIf[];
  /** What advertising, a crash and the like do to it. */
  events: RatingEvent[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One term of a station's rating. */
export interface RatingTerm {
  /** What it measures. */
  term: string;
  /** Its average, in points out of 255. */
  points: number;
  /** The most that it can give. */
  most: number;
}
/** Something that moves a rating at once. */
export interface RatingEvent {
  /** What happens. */
  event: string;
  /** The rating right after it. */
  percent: number;
  /** The days until the rating is back where it was. */
  days: number;
}
/** Asks how a producer's output is divided among your stations and your rivals'. */
export interface ShareRequest {
  /** The production to divide, in units. */
  amount?: number;
  /** The rating of each of your stations, in percent. */
  ratings?: number[] | string;
  /** The rating of each rival's station. Join the ratings of one rival's stations with +, as in 80+50. */
  rivals?: (number | string)[] | string;
  /** The ratings are in the game's points, out of 255, and not in percent. */
  points?: boolean;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface SharesAnswer {
  /** The units produced. */
  amount: number;
  /** What the first station gets. */
  first_units: number;
  /** The units that all stations get together. */
  transported: number;
  /** How well the industry counts as served. */
  service: IndustryService;
  /** Each station, yours first. */
  stations: StationShare[];
  /** Each result is the first station's units. */
  what_if: WhatIf[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One station's share. */
export interface StationShare {
  /** 0 is you, and the rivals count from 1. */
  company: number;
  /** Its rating, out of 255. */
  rating: number;
  /** The whole units that it gets. */
  units: number;
  /** The 256ths of a unit that carry over to the next offer. */
  fraction: number;
}
/** Asks what a local authority thinks of you, and how fast its town grows. */
export interface TownRequest {
  /** Your rating in the town now, from -1000 to 1000. */
  rating?: number;
  /**
   * What you do, in order, each as DEED or DEED:TIMES. The deeds are clear-trees, plant-trees, house, road,
   * road-end, bridge, tunnel, upgrade-bridge, station, bribe and bribe-discovered.
   */
  deeds?: string[] | string;
  /** How many months pass after that. */
  months?: number;
  /** How many of your stations in the town were used in the last 50 days. */
  active?: number;
  /** How many of your stations in the town were not used in that time. */
  idle?: number;
  /** The council's attitude: lenient, tolerant, hostile or permissive. */
  council?: CouncilAttitude;
  /** How many houses the town has. */
  houses?: number;
  /** The town is a city. */
  city?: boolean;
  /** You are funding new buildings. */
  funded?: boolean;
  /** The town lies in snow or desert, and does not get the food or water that it needs. */
  starved?: boolean;
  /** The game's setting for town growth, from 0 (none) to 4 (very fast). */
  growth?: number;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface TownRatingAnswer {
  /** Your rating in the end, from -1000 to 1000. */
  rating: number;
  /** What the game calls that rating. */
  label: string;
  /** Whether you may build a station. */
  station_allowed: boolean;
  /** How the rating now changes in a month. */
  monthly_change: number;
  /** The months until you may build a station, if waiting ever helps. */
  months_until_station: number | null;
  /** The tiles to plant with trees instead. */
  trees_until_station: number;
  /** The bribes to pay instead, if none is found out. */
  bribes_until_station: number;
  /** The price of one bribe in pounds, at low costs and before inflation. */
  bribe_price: number;
  /** The days between the town's tries at growing, if it grows. */
  growth_days: number | null;
  /** The rating after each deed, and after the months. */
  steps: TownStep[];
  /** Each result is the days between tries at growing. */
  what_if: WhatIf[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One kind of deed, or the months that pass. */
export interface TownStep {
  /** The deed's name, or `months`. */
  step: string;
  /** How many times it was done. */
  done: number;
  /** How many times the town refused it. */
  refused: number;
  /** The rating after it. */
  rating: number;
}
/** Asks for the performance rating, part by part. A figure that is left out widens the answer's range. */
export interface CompanyRequest {
  /** How many vehicles made a profit last year. */
  vehicles?: number | null;
  /** How many station parts were used in the last 50 days. A station with rail and a bus stop is two. */
  stations?: number | null;
  /** The lowest profit last year of a vehicle that is over two years old. */
  lowest_profit?: number | null;
  /** The lowest operating profit of the last twelve quarters. */
  lowest_quarter?: number | null;
  /** The highest operating profit of the last twelve quarters. */
  highest_quarter?: number | null;
  /** The units of cargo delivered in the last four quarters. */
  delivered?: number | null;
  /** How many types of cargo were delivered in the last quarter. */
  cargo_types?: number | null;
  /** The money in the bank. */
  cash?: number | null;
  /** The loan that you owe. */
  loan?: number | null;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface PerformanceAnswer {
  /** From 0 to 1,000. */
  rating: number;
  /** The title that the game gives for it. */
  title: string;
  /** The next title up. */
  next_title: string | null;
  /** The points that it still takes. */
  points_to_next_title: number | null;
  /** The points until the headquarters grow. */
  points_to_next_headquarters: number | null;
  /** The nine parts of the rating. */
  parts: PerformancePart[];
  /** The unfinished parts whose next point takes the smallest step, next to what they have. */
  nearest: string[];
  /** The least that the rating can be, whatever the parts that were not given. */
  lowest_rating: number;
  /** The most that it can be. */
  highest_rating: number;
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One part of the performance rating. */
export interface PerformancePart {
  /** What it measures. */
  part: string;
  /** The company's figure. Money is in pounds. */
  value: number;
  /** The figure that earns all of its points. */
  target: number;
  /** The points that it earns now. */
  points: number;
  /** The most points that it can earn. */
  most: number;
  /** How much more earns the next point. */
  to_next_point: number | null;
  /** Whether its figure was given. If not, `rating` takes the figure as 0. */
  is_given: boolean;
}
/** Asks how an industry's production changes over the years. */
export interface IndustryRequest {
  /** The type of industry, or the cargo that it makes. */
  industry?: string;
  /** The units that it makes a month now, as the game shows them. [default: the usual for its type, if it is a raw producer] */
  production?: number | null;
  /** How well it is served: poor, good (over 60% transported) or excellent (over 80%). */
  service?: IndustryService;
  /** How many years to look ahead. */
  years?: number;
  /** The game's type of economy: smooth or original. */
  economy?: EconomyType;
  /** How many tiles the map has, in the original economy. */
  map_tiles?: number | null;
  /** How many industries the map has, in the original economy. */
  industries?: number | null;
  /** The game's scale of industry cargo production, in percent. [default: 100] */
  scale?: number | null;
  /** The game is on the wallclock, where a month is a minute of 30 days and a year is a period. */
  wallclock?: boolean;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface IndustryFutureAnswer {
  /** The type of industry. */
  industry: string;
  /** How its production can change. */
  life: IndustryLife;
  /** How well it is served. */
  service: IndustryService;
  /** The units that it makes every 256 ticks, before the game's scale. */
  rate: number;
  /** The units that it makes a month now. */
  production: number;
  /** The chance of a rise in any month. */
  chance_up: number;
  /** The chance of a fall in any month. */
  chance_down: number;
  /** What the mean is multiplied by in the end. */
  factor: number;
  /** The chance that it has closed by the end. */
  closed: number;
  /** The years until the mean has doubled. */
  years_to_double: number | null;
  /** The same in hours of play. */
  hours_to_double: number | null;
  /** Each year, from year 0. */
  years: IndustryYear[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One year's production, in units a month. A closed industry counts as 0. */
export interface IndustryYear {
  /** The years from now. */
  year: number;
  /** The average. */
  mean: number;
  /** One industry in 20 makes less than this. */
  p5: number;
  /** Half make less than this. */
  median: number;
  /** One industry in 20 makes more than this. */
  p95: number;
  /** The chance that it has closed. */
  closed: number;
}
/** Asks for a speed in other units, or for how a vehicle gains speed and takes curves and slopes. */
export interface SpeedRequest {
  /** A speed to convert. [default: 100 km/h] */
  speed?: number | null;
  /** The kind of vehicle that goes at that speed: train, road, ship or aircraft. */
  kind?: TransportMode | null;
  /** The name of a vehicle or engine to try, in place of a speed. */
  vehicle?: string | null;
  /** How many of that engine pull the train. */
  engines?: number | null;
  /** How many wagons it pulls. [default: none] */
  wagons?: number | null;
  /** What it carries. [default: its own cargo, or passengers in wagons] */
  cargo?: string | null;
  /** The game's settings as NAME=NUMBER, such as vehicle.plane_speed=1. */
  set?:
    | {
        [k: string]: number;
      }
    | string;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface SpeedAnswer {
  /** The kind of vehicle. */
  mode: TransportMode;
  /** The speed, or the vehicle's top speed. */
  speed: number;
  /** The same as the game shows it in km/h. */
  kmh: number;
  /** The same in mph. */
  mph: number;
  /** The tiles that it covers in a day. */
  tiles_a_day: number;
  /** What it gains in a day where that is constant, as it is for ships and aircraft. */
  gain_a_day: number | null;
  /** A train or a road vehicle from a standing start, full and empty, in each acceleration model. */
  runs: SpeedRun[];
  /** What limits its speed, in the realistic model. */
  curves: SpeedLimit[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** A train or a road vehicle, from a standing start. */
export interface SpeedRun {
  /** The acceleration model: `realistic` or `original`. */
  model: string;
  /** `full` or `empty`. */
  load: string;
  /** Its weight. */
  tonnes: number;
  /** The speed that it reaches on level ground. */
  level_speed: number;
  /** The days until it is at 90% of that speed. */
  days: number;
  /** The tiles until then. */
  tiles: number;
  /** The speed that it keeps on a long slope. */
  slope_speed: number;
}
/** A place where a vehicle must slow down. */
export interface SpeedLimit {
  /** The place, in words. */
  curve: string;
  /** The speed allowed there. */
  limit: number;
  /** The same for a tilting train. */
  tilting: number | null;
}
/** Asks for the base set's vehicles. */
export interface VehiclesRequest {
  /** List only those that have come out by this year. */
  year?: number | null;
  /** List only those that can carry or pull this cargo. */
  cargo?: string | null;
  /** List only this kind: train, road, ship or aircraft. */
  kind?: TransportMode | null;
  /** The game's settings as NAME=NUMBER, such as difficulty.vehicle_costs=2. */
  set?:
    | {
        [k: string]: number;
      }
    | string;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface CatalogueAnswer {
  /** Each model, by its id. */
  vehicles: VehicleModel[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** A model of vehicle. Money is in pounds, before inflation. */
export interface VehicleModel {
  /** The game's number for it. */
  id: number;
  /** Its English name. */
  name: string;
  /** Its kind of transport. */
  kind: TransportMode;
  /** Whether it is a train's wagon. */
  wagon: boolean;
  /** A train's track, or an aircraft's `small`, `large` or `helicopter`. */
  subtype: string;
  /** The earliest date on which it comes on sale. */
  introduced: string;
  /** The years after which it is old. */
  life: number;
  /** Its top speed in km-ish/h, or 0 for a wagon. */
  speed: number;
  /** In horsepower. */
  power: number;
  /** In tonnes. */
  weight: number;
  /** What it carries. */
  cargo: string | null;
  /** How many units of that. */
  capacity: number;
  /** What it costs to buy. */
  price: number;
  /** What it costs to run for a year. */
  running_cost: number;
}
/** Asks what a route will earn, by simulating it over years. */
export interface RouteRequest {
  /** The route file. */
  route: TextOrKeys;
  /** How many times to simulate it. [default: up to 200, and fewer where chance matters little] */
  runs?: number | null;
  /** The seed of the dice. The same seed gives the same answer. [default: a new one] */
  seed?: number | null;
  /** How many threads to use. The answer is the same. [default: one for each core] */
  threads?: number | null;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface RouteForecastAnswer {
  /** The rules that it was run under. */
  rules: OpenttdRules;
  /** The seed that repeats it. */
  seed: number;
  /** How many times it was run. */
  runs: number;
  /** How many vehicles it has. */
  vehicles: number;
  /** The units that they hold together. */
  capacity: number;
  /** The sum of the next five, if a round trip ends within the run. */
  round_trip_ticks: number | null;
  /** The way to the second stop. */
  loaded_ticks: number | null;
  /** The stay there. */
  unloading_ticks: number | null;
  /** The rest of the way round. */
  empty_ticks: number | null;
  /** The stays at the other stops. */
  loading_ticks: number | null;
  /** The wait for a free platform. */
  queueing_ticks: number | null;
  /** What a vehicle earns each time it unloads. */
  income_per_delivery: number | null;
  /** The calls at stops in a year. */
  calls: number;
  /** The breakdowns in a year. */
  breakdowns: number;
  /** The income in a year. */
  income: number;
  /** The vehicles' running costs in the opening year. */
  running_cost: number;
  /** What it adds to the company's upkeep in a year. */
  upkeep: number;
  /** The profit in a year, and how it varies between runs. */
  profit: Summary;
  /** What the vehicles cost to buy. */
  vehicle_cost: number;
  /** What the line costs to build on flat grass. */
  line_cost: number;
  /** The years until the profits cover both costs, if they ever do. */
  payback_years: number | null;
  /** The chance that an industry closes within the run. */
  closure_chance: number;
  /** Each cargo at each stop. */
  cargo: CargoForecast[];
  /** Each year's profit. */
  years: YearForecast[];
  /** What would improve the route, or why it does not pay. */
  advice: string[];
  /** What the forecast takes for granted. */
  approximations: string[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One cargo at one stop, in a year. */
export interface CargoForecast {
  /** The stop's name. */
  stop: string;
  /** The cargo's name. */
  cargo: string;
  /** The units produced. */
  produced: number;
  /** The share of them that reaches this station. */
  transported_percent: number;
  /** The units loaded. */
  loaded: number;
  /** The units lost at the station. */
  lost: number;
  /** The station's average rating. */
  rating_percent: number;
  /** The units that wait, on average. */
  waiting: number;
}
/** One year's profit. */
export interface YearForecast {
  /** The year. On the wallclock it numbers the periods, from the opening year on. */
  year: number;
  /** Income less running costs and upkeep. */
  profit: Summary;
}
/** Asks what to build: on a route that is given by its figures, or in the saved game that is the question's file. */
export interface RoutePlanRequest {
  /** The save's industry or town to start from, by its name or by a tile such as 120x45. */
  from?: string | null;
  /** The save's industry or town to deliver to. */
  to?: string | null;
  /** The save's company to plan for, by the number that the game shows. [default: the first player] */
  company?: number | null;
  /** The cargo to carry. It is needed if there is no save. [default: in a save, each is tried] */
  cargo?: string | null;
  /** The length of the route in tiles, from sign to sign. It is needed if there is no save. */
  distance?: number | null;
  /** The units produced a month, as the game shows them. For passengers or mail, that is at each end. It is needed if there is no save. */
  production?: number | null;
  /** The year, which decides what is on sale. It is needed if there is no save. */
  year?: number | null;
  /** The most to spend on the vehicles and the line. [default: in a save, what the company has and can borrow] */
  budget?: number | null;
  /** What to rank the routes by: profit or payback. */
  rank?: RouteRanking;
  /** The kinds of transport to try: some of train, road, ship and aircraft. [default: all] */
  mode?: TransportMode[] | string;
  /** The length of a rail station, in tiles. [default: that of the train, up to 7] */
  platform?: number | null;
  /** How many platforms a station has, if there are several trains. [default: 2] */
  platforms?: number | null;
  /** Each hill as AFTER:CLIMB:LEVEL, which are the tiles before it, the tiles uphill and the tiles along its top. */
  hills?: number[][] | string;
  /** How many times to simulate each of the best routes. [default: up to 8] */
  runs?: number | null;
  /** The seed of the dice. The same seed gives the same answer. [default: 1] */
  seed?: number | null;
  /** How many threads to use. The answer is the same. [default: one for each core] */
  threads?: number | null;
  /** The game's settings as NAME=NUMBER, such as vehicle.freight_trains=3. */
  set?:
    | (
        | {
            [k: string]: number;
          }
        | string
      )
    | null;
  /** Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15] */
  rules?: (OpenttdRules | number) | null;
  /** The climate: temperate, arctic, tropic or toyland. [default: temperate] */
  climate?: Climate | null;
  /** The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP] */
  currency?: string | null;
  /** The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish. */
  speed_unit?: SpeedUnit;
  /** Whether the answer also has its `explanation`. */
  explain?: boolean;
}
/** What a question found, with the doubts about it. */
export interface RoutePlanAnswer {
  /** What the routes are ranked by. */
  rank: RouteRanking;
  /** The most that a route may cost. */
  budget: number | null;
  /** The seed that repeats it. */
  seed: number;
  /** How many designs were compared. */
  designs: number;
  /** How many of them were simulated. */
  simulated: number;
  /** The routes, the best first. */
  routes: Proposal[];
  /** Each kind of transport that has no route here, and why. */
  left_out: LeftOutMode[];
  /** What the plan takes for granted. */
  notes: string[];
  /** The answer in words, if `explain` asked for it. */
  explanation?: Explanation | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One route that could be built. */
export interface Proposal {
  /** Where the cargo comes from. */
  from: string;
  /** Where it goes. */
  to: string;
  /** What is carried. */
  cargo: string;
  /** The tiles between the stations. */
  distance: number;
  /** The kind of transport. */
  mode: TransportMode;
  /** The name of the engine or vehicle. */
  engine: string;
  /** The game's number for it. */
  engine_id: number;
  /** How many engines each train has. */
  engines: number;
  /** How many wagons each train has. */
  wagons: number;
  /** How many of the wagons are for mail, in a passenger train. */
  mail_wagons: number;
  /** How many vehicles to buy. */
  vehicles: number;
  /** The length of a rail station, in tiles. */
  platform: number | null;
  /** The kind of airport. */
  airport: string | null;
  /** Whether vehicles wait for a full load. */
  full_load: boolean;
  /** The profit in a year. */
  profit: number;
  /** The cost of the vehicles and the line together. */
  cost: number;
  /** The cost of the vehicles. */
  vehicle_cost: number;
  /** The cost of the line, its stations and its depot. */
  line_cost: number;
  /** The years until the profits cover the cost. */
  payback_years: number | null;
  /** The first station's average rating. */
  rating_percent: number;
  /** The days of a round trip. */
  round_trip_days: number | null;
  /** What an open subsidy would add in all. */
  subsidy: number | null;
  /** The months left to win that subsidy. */
  subsidy_months_left: number | null;
  /** How many times it was run. */
  runs: number;
  /** The text of its route file. */
  route: string;
  /** What else its trains have wagons for. */
  second_cargo: string | null;
  /** How many of the wagons are for that. */
  second_cargo_wagons: number;
  /** The kind of track to build. */
  rail_type: RailType | null;
  /** How many platforms a rail station has. */
  platforms: number | null;
  /** What it adds to the company's upkeep in a year. The profit is after that. */
  upkeep: number;
  /** In a save, where its two stations go. */
  stations: StationSite[];
  /** What to do, or to wait for, before building it. */
  first: string[];
}
/** The tiles of a station. */
export interface StationSite {
  /** The corner with the least x and y. */
  north: MapTile;
  /** The opposite corner. */
  south: MapTile;
  /** Whether the ground must be levelled first, or for a dock the bank shaped. */
  needs_earthworks: boolean;
  /** Whether it is an oil rig's own station, beside this tile, so that nothing is built. */
  exists: boolean;
}
/** A kind of transport that has no route in a plan. */
export interface LeftOutMode {
  /** The kind of transport. */
  mode: TransportMode;
  /** What stops it. */
  obstacle: RouteObstacle;
  /** If that is the budget: the cost in pounds of the cheapest route that might make a profit. */
  least_cost: number | null;
}
/** Asks for the companies, stations, industries, towns and vehicles of the saved game that is the question's file. */
export interface SaveRequest {}
/** What a question found, with the doubts about it. */
export interface SavedGameAnswer {
  /** The version of the save's format. */
  version: number;
  /** The release that wrote it. */
  rules: OpenttdRules;
  /** Its climate. */
  climate: Climate;
  /** Its date, as year-month-day. */
  date: string;
  /**
   * The map's size in tiles, along x and y.
   *
   * @minItems 2
   * @maxItems 2
   */
  map: [number, number];
  /** The code of the player's currency. */
  currency: string;
  /** Its units to the pound. */
  currency_rate: number;
  /** What the save leaves unknown. */
  notes: string[];
  /** Its companies. */
  companies: SavedCompany[];
  /** Its stations. */
  stations: SavedStation[];
  /** Its industries. */
  industries: SavedIndustry[];
  /** Its towns. */
  towns: SavedTown[];
  /** Its vehicles. */
  vehicles: SavedVehicle[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** A company. */
export interface SavedCompany {
  /** Its id, which is one less than the number that the game shows. */
  id: number;
  /** Its name. */
  name: string;
  /** Its bank balance. */
  money: number;
  /** Its loan. */
  loan: number;
  /** Its operating profit in the last finished quarter. */
  profit_last_quarter: number | null;
  /** Its performance rating then, out of 1,000. */
  performance: number | null;
}
/** A station. */
export interface SavedStation {
  /** Its id. */
  id: number;
  /** Its name. */
  name: string;
  /** The tile of its sign. */
  xy: MapTile;
  /** Its company's id, or 16 for nobody. */
  owner: number;
  /** Its town's id. */
  town: number;
  /** The cargoes that it accepts. */
  accepts: string[];
  /** Each cargo that has a rating there. */
  goods: {
    [k: string]: StationCargo;
  };
  /** How many house tiles it covers. */
  houses: number;
  /** The ids of the industries that it covers. */
  industries: number[];
}
/** One cargo at a station. */
export interface StationCargo {
  /** The rating. */
  rating_percent: number;
  /** What the rating is moving towards. */
  target_percent: number | null;
  /** The units that wait. */
  waiting: number;
  /** Under cargo distribution, what waits for each station. */
  waiting_by_next_stop: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
}
/** An industry. */
export interface SavedIndustry {
  /** Its id. */
  id: number;
  /** Its name. */
  name: string;
  /** The game's number for its type. */
  type: number;
  /** The tile of its north corner. */
  xy: MapTile;
  /** The cargoes that it accepts. */
  accepts: string[];
  /** Each cargo that it makes. */
  produced: {
    [k: string]: CargoProduced;
  };
  /** How many stations cover it. */
  stations_around: number;
}
/** Last month's production of one cargo. */
export interface CargoProduced {
  /** The units produced. */
  last_month: number;
  /** The units that reached a station. */
  transported: number;
  /** Their share, as the game shows it. */
  transported_percent: number;
}
/** A town. */
export interface SavedTown {
  /** Its id. */
  id: number;
  /** Its name. */
  name: string;
  /** The tile of its centre. */
  xy: MapTile;
  /** Whether it is a city. */
  city: boolean;
  /** Its people. */
  population: number;
  /** Its houses. */
  houses: number;
  /** Whether it is growing. */
  growing: boolean;
  /** The days between its tries at growing. */
  growth_days: number | null;
  /** Its rating of each company, by id. */
  ratings: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
  /** Its passengers and mail. */
  produced: {
    [k: string]: CargoProduced;
  };
}
/** A train, road vehicle, ship or aircraft. */
export interface SavedVehicle {
  /** Its id. */
  id: number;
  /** Its name. */
  name: string;
  /** The game's number for its kind. */
  type: number;
  /** Its kind. */
  mode: TransportMode;
  /** The id of its model. */
  engine: number;
  /** The model's name, unless a NewGRF has changed it. */
  engine_name: string | null;
  /** Its company's id. */
  owner: number;
  /** The number in its name. */
  unit_number: number;
  /** Its tile. */
  xy: MapTile;
  /** Its age. */
  age_days: number;
  /** The age at which it is old. */
  max_age_days: number;
  /** Its reliability. */
  reliability_percent: number;
  /** Its speed now. */
  speed: number;
  /** The same as the player's game shows it. */
  shown_speed: number;
  /** The unit of that. */
  speed_unit: string;
  /** Its profit so far this year. */
  profit_this_year: number;
  /** Its profit last year. */
  profit_last_year: number;
  /** What it costs to run for a year, unless a NewGRF has changed it. */
  running_cost: number | null;
  /** What it would sell for. */
  value: number;
  /** Its room and load for each cargo. */
  cargo: {
    [k: string]: VehicleLoad;
  };
  /** The ids of the stations in its orders. */
  stops: number[];
}
/** A vehicle's room for one cargo. */
export interface VehicleLoad {
  /** The units that it can hold. */
  capacity: number;
  /** The units on board. */
  load: number;
}
/** Asks what to fix in the saved game that is the question's file. */
export interface AdviceRequest {
  /** The company to advise, by the number that the game shows. [default: the first player] */
  company?: number | null;
  /** Whether the answer also has its `map`. */
  map?: boolean;
  /** Whether the answer also has its `picture`. */
  picture?: boolean;
}
/** What a question found, with the doubts about it. */
export interface AdviceAnswer {
  /** The name of the company that is advised. */
  company: string;
  /** Its id, which is one less than the number that the game shows. */
  company_id: number;
  /** The save's date, as year-month-day. */
  date: string;
  /** The code of the player's currency. */
  currency: string;
  /** Its units to the pound. */
  currency_rate: number;
  /**
   * What the game writes before a sum, and after it.
   *
   * @minItems 2
   * @maxItems 2
   */
  currency_marks: [string, string];
  /** The companies that can be advised. */
  companies: CompanyChoice[];
  /** The findings: the urgent ones first, and then by their worth. */
  findings: Finding[];
  /** The steps that pay, in order. The company's cash covers them all. */
  todo: AdviceStep[];
  /** Each route, with what limits it. */
  routes: AdvisedRoute[];
  /** What the save leaves unknown. */
  notes: string[];
  /** The network, and the places of the findings on it, if `map` asked for it. */
  map?: AdviceMap | null;
  /** One SVG of the network with the first findings marked and listed, if `picture` asked for it. */
  picture?: string | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One of a save's companies. */
export interface CompanyChoice {
  /** The number that the game shows. */
  number: number;
  /** Its name. */
  name: string;
}
/** Cases of one kind, the most valuable first. */
export interface Finding {
  /** What kind of fault it is. */
  kind: FindingKind;
  /** The finding in one line. */
  title: string;
  /** How soon a player needs to hear of it. */
  priority: FindingPriority;
  /** What all of its remedies would add in a year. */
  estimated_worth: number | null;
  /** Each place or vehicle that has it. */
  cases: FindingCase[];
}
/** One place or vehicle with a fault. */
export interface FindingCase {
  /** The station, industry, vehicle or town. */
  name: string;
  /** Its tile. */
  xy: MapTile | null;
  /** The ids of the vehicles that it affects, where it is about some. */
  vehicles: number[];
  /** The fault in one line. */
  title: string;
  /** Why it happens. */
  cause: string;
  /** What to do. */
  remedy: string;
  /** What the remedy would add in pounds a year, after its running costs. No gain is counted in two cases. */
  estimated_worth: number | null;
  /** What it would cost once. */
  estimated_cost: number | null;
}
/** The vehicles that have the same stops. */
export interface AdvisedRoute {
  /** Its vehicles and its ends. */
  name: string;
  /** The ids of those that are running. */
  vehicles: number[];
  /** The days of a round, with any waiting for cargo. */
  round_trip_days: number;
  /** The share of a round that is lost to other traffic. */
  delay_share: number;
  /** The cargo for its fullest leg, over the room there. Above 1, cargo is left behind. */
  load_share: number;
  /** What keeps it from carrying more. */
  limit: RouteLimit;
  /** The station whose platforms, airport or stop that is. */
  limited_at: number | null;
  /** What it should be paid in a year, going by its measured times and its supply. */
  estimated_income: number;
  /** What its books show for last year. Credits for transfers are in it. */
  income_last_year: number;
}
/** The network with no findings or names on it, for a page to mark them itself. */
export interface AdviceMap {
  /** The picture, as SVG. */
  svg: string;
  /** What its colours mean, as SVG. */
  key: string;
  /** For each case of each finding, its place as shares of the width and the height. */
  places: ([number, number] | null)[][];
  /** Each town's name and place, the largest first. */
  towns: [string, [number, number]][];
}
/** Asks for the fields of each calculator. */
export interface CalculatorFormsRequest {}
/** What a question found, with the doubts about it. */
export interface CalculatorFormsAnswer {
  /** The fields of `openttd/income`. */
  income: CalculatorField[];
  /** The fields of `openttd/station`. */
  station: CalculatorField[];
  /** The fields of `openttd/share`. */
  share: CalculatorField[];
  /** The fields of `openttd/town`. */
  town: CalculatorField[];
  /** The fields of `openttd/company`. */
  company: CalculatorField[];
  /** The fields of `openttd/industry`. */
  industry: CalculatorField[];
  /** The fields of `openttd/speed`. */
  speed: CalculatorField[];
  /** The fields of `openttd/vehicles`. */
  vehicles: CalculatorField[];
  /** The fields of `openttd/route`. */
  route: CalculatorField[];
  /** The fields of `openttd/plan`. */
  plan: CalculatorField[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One key of a calculator. */
export interface CalculatorField {
  /** The key. Its flag has `-` for `_`. */
  key: string;
  /** What it means. A default that is no plain value follows, as `[default: …]`. */
  help: string;
  /** Its default, as it would be typed. */
  default: string | null;
  /** Whether it is only on or off. */
  is_switch: boolean;
  /** Whether it is one whole number. */
  is_number: boolean;
  /** Whether it describes the player's game, and so is in every calculator. */
  is_of_game: boolean;
}
/** Asks for the names of the built-in fields, and for the lessons. */
export interface FieldsRequest {}
/** What a question found, with the doubts about it. */
export interface FieldListAnswer {
  /** Their names. The first is the default. */
  fields: string[];
  /** The lessons, in order. */
  lessons: AtcLesson[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One of the set skies that teach the game. */
export interface AtcLesson {
  /** What `atc/play` calls it. */
  name: string;
  /** What it teaches. */
  title: string;
  /** What the player is told. */
  briefing: string;
}
/** Asks for every mistake in a field. */
export interface FieldCheckRequest {
  /** The field to check. */
  field: AtcField;
}
/** A field file's text, with its name. */
export interface NamedField {
  /** What the result and the replay call it. */
  name: string;
  /** What is in the file. */
  text: TextOrKeys;
}
/** What a question found, with the doubts about it. */
export interface FieldCheckAnswer {
  /** Whether it can be played. */
  valid: boolean;
  /** Every error and every warning. */
  remarks: FieldRemark[];
  /** The field, if it can be played. */
  map: RadarMap | null;
  /** The same as the game's screen draws it. */
  radar: string | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** An error or a warning about a field. */
export interface FieldRemark {
  /** Which of the two it is. */
  level: RemarkLevel;
  /** Its kind, which stays the same in every release. */
  code: Code;
  /** The cause, in one sentence. */
  message: string;
  /** What to try. */
  hint: string | null;
  /** The request's key at fault, then the keys and indices within its value, as far as they are known. */
  path: PathStep[];
  /** The line within that key's text, from 1. */
  line: number | null;
  /** All of it, as the command line draws it. */
  text: string;
}
/** A field. `x` grows to the east and `y` to the south, from 0 at the top left. */
export interface RadarMap {
  /** In cells, the border included. */
  width: number;
  /** In cells, the border included. */
  height: number;
  /** The seconds between updates. */
  update: number;
  /** A new plane comes about once in this many updates. */
  newplane: number;
  /** The exits, in the order of their numbers. */
  exits: RadarGate[];
  /** The airports, in the order of their numbers. */
  airports: RadarGate[];
  /** Each beacon's `x` and `y`. */
  beacons: [number, number][];
  /** The two ends of each airway. */
  lines: [[number, number], [number, number]][];
}
/** An exit or an airport. */
export interface RadarGate {
  /** Its column. */
  x: number;
  /** Its row. */
  y: number;
  /** The heading of planes that enter, take off or land there, in degrees. */
  heading: number;
}
/** Asks the autopilot to fly one game or many. */
export interface AutopilotRequest {
  /** The field, `default` if it is left out. */
  field?: AtcField | null;
  /** The seed of the first game, as `atc -r` takes it. A new one is chosen if it is left out. */
  seed?: number | null;
  /** A game ends once this many planes are safe, 1,000 by default. */
  planes?: number | null;
  /** How many games to fly, one by default. Their seeds count up. */
  games?: number | null;
  /** How many games to fly at once, one for each core by default. The result is the same. */
  threads?: number | null;
  /** Whether the answer should have the game's replay. */
  record?: boolean | null;
}
/** What a question found, with the doubts about it. */
export interface AutopilotResultAnswer {
  /** The field's name. */
  field: string;
  /** The game's seed. */
  seed: number;
  /** The planes that arrived. */
  safe: number;
  /** The clock at the end. */
  updates: number;
  /** The original's message, if the game was lost. */
  loss: string | null;
  /** Whether it ended because the airports were full of planes that can never get home. */
  stalled: boolean;
  /** The commands given. */
  commands: number;
  /** The most planes in the air at once. */
  most_flying: number;
  /** How many games were lost. */
  lost: number;
  /** Each game. */
  games: Flight[];
  /** The game as `atc replay` reads it, if it was recorded. */
  replay: AtcReplay | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** How a game under the autopilot went. */
export interface Flight {
  /** The game's seed. */
  seed: number;
  /** The planes that arrived. */
  safe: number;
  /** The clock at the end. */
  updates: number;
  /** The original's message, if the game was lost. */
  loss: string | null;
  /** Whether it ended because the airports were full of planes that can never get home. */
  stalled: boolean;
  /** The commands given. */
  commands: number;
  /** The most planes in the air at once. */
  most_flying: number;
}
/** All that it takes to play a game again. */
export interface AtcReplay {
  /** Always `theorycraft-atc-replay`. */
  format: string;
  /** The version of the format. */
  version: number;
  /** The field's name. */
  name: string;
  /** The field file's text. */
  field: string;
  /** The seed. */
  seed: number;
  /** How the game ended, by which a damaged file is told. */
  result: AtcEnding;
  /** A line for each command, and an empty one for each update. */
  keys: string;
}
/** How a recorded game ended. */
export interface AtcEnding {
  /** The planes that arrived. */
  safe: number;
  /** The updates. */
  clock: number;
  /** The game's message, if it was lost. */
  loss: string | null;
}
/** Asks how a recorded game went. The replay is the request's file. */
export interface AtcReplayRequest {
  /** The first update to show. A game starts at 1. */
  from?: number | null;
  /** How many updates to show, none by default. An answer has 1,000 at most. */
  count?: number | null;
}
/** What a question found, with the doubts about it. */
export interface ReplayedGameAnswer {
  /** The field's name. */
  field: string;
  /** The game's seed. */
  seed: number;
  /** The planes that arrived. */
  safe: number;
  /** The clock at the end. */
  updates: number;
  /** The game's message, if it was lost. */
  loss: string | null;
  /** The field. */
  map: RadarMap;
  /** The updates that were asked for. */
  frames: RadarFrame[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** The radar after one update. */
export interface RadarFrame {
  /** The updates so far. */
  clock: number;
  /** The planes that have arrived. */
  safe: number;
  /** The planes in the air, and then those that wait at airports. */
  planes: RadarPlane[];
  /** The commands that are given before the next update, in words. */
  commands: string[];
  /** The game's message, if it is lost. */
  loss: string | null;
}
/** A plane that the radar or its panel shows. */
export interface RadarPlane {
  /** Its letter, in upper case for a prop. */
  name: string;
  /** Its column. */
  x: number;
  /** Its row. */
  y: number;
  /** In thousands of feet. */
  altitude: number;
  /** In degrees, clockwise from north. */
  heading: number;
  /** The altitude that it has been told to reach. */
  cleared: number;
  /** The moves that it has left. */
  fuel: number;
  /** Where it is bound, such as `exit 2`. */
  destination: string;
  /** False while it waits at an airport. */
  is_flying: boolean;
  /** Whether the game was lost through it. */
  is_lost: boolean;
}
/** Asks where a lost game could still have been saved. The replay is the request's file. */
export interface AtcReviewRequest {
  /** The keyboard that the orders' keys are for. */
  layout?: KeyboardLayout;
}
/** What a question found, with the doubts about it. */
export interface AtcReviewAnswer {
  /** The field's name. */
  field: string;
  /** The game's seed. */
  seed: number;
  /** The planes that arrived. */
  safe: number;
  /** The clock when it was lost. */
  updates: number;
  /** The game's message. */
  loss: string;
  /** The rule that was broken, and how to keep it. */
  rule: string;
  /** The field. */
  map: RadarMap;
  /** The last update at which the autopilot could have saved the game. `None` if it could at none. */
  last_chance: number | null;
  /** The sky at that update, and the way out. */
  rescue: AtcWayOut | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** The last update at which a game could be saved. */
export interface AtcWayOut {
  /** The planes. */
  sky: RadarFrame;
  /** The same as the terminal shows it. */
  screen: string;
  /** The player's orders from then on, for the planes that were lost and those near them. */
  played: AtcGivenOrder[];
  /** The autopilot's for the same planes, until the time of the loss. */
  instead: AtcGivenOrder[];
  /** The player's keys up to then, from which `atc/play` can go on. */
  start: string;
  /** The player's game up to then, and the autopilot's for 50 updates past the loss or more. */
  replay: AtcReplay;
}
/** An order, and when it is given. */
export interface AtcGivenOrder {
  /** The clock. */
  update: number;
  /** What is typed. */
  keys: string;
  /** The same as the prompt spells it out. */
  words: string;
}
/** Asks how a game stands after some keys. */
export interface AtcPlayRequest {
  /** The field, `default` if it is left out. */
  field?: AtcField | null;
  /** The seed, as `atc -r` takes it. It is 1 if it is left out. */
  seed?: number | null;
  /** The name of a lesson to play, in place of a field and a seed. */
  lesson?: string | null;
  /** A replay's keys, after which the player takes over. */
  start?: string;
  /** Every key so far. A line break is Enter, a tab is the timer's update, and the characters 127 and 21 erase a key and a line. */
  keys?: string;
  /** Where the directions are on the keyboard. */
  layout?: KeyboardLayout;
  /** Whether the answer should have the coach's `advice`. */
  coach?: boolean;
}
/** What a question found, with the doubts about it. */
export interface AtcPlayedAnswer {
  /** The field. */
  map: RadarMap;
  /** The planes. */
  frame: RadarFrame;
  /** The key for each direction, clockwise from north. */
  directions: string;
  /** The command that is being typed or was last entered, in words. */
  echo: string;
  /** Whether a command is half typed. */
  is_typing: boolean;
  /** Why the last key or command was not taken. */
  refusal: string | null;
  /** The trouble that is near, and the planes that are low on fuel. */
  alerts: string[];
  /** The orders that the coach would give now, the most urgent first. */
  advice: AtcCoachedOrder[];
  /** In a lesson, the next step of its solution, as long as the player has kept to that. Otherwise, if the coach has no order now, when the next is due. */
  hint: string | null;
  /** Once it has ended: why, and the rule behind that. */
  verdict: string | null;
  /** Whether it is a lesson that has been passed. */
  is_passed: boolean;
  /** The game as `atc replay` reads it, once it is lost. A lesson has none. */
  replay: AtcReplay | null;
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** An order of the coach's. */
export interface AtcCoachedOrder {
  /** What to type. */
  keys: string;
  /** The same as the prompt spells it out. */
  words: string;
  /** Why. */
  reason: string;
  /** The `x` and `y` of each cell that the plane is to fly through. */
  route: [number, number][];
}
/** Asks for the list of examples. */
export interface ExamplesRequest {}
/** What a question found, with the doubts about it. */
export interface ExamplesAnswer {
  /** Each of them. */
  examples: ExampleEntry[];
  /** What was valid, but was probably not meant or is not known. */
  warnings: Remark[];
}
/** One built-in example. */
export interface ExampleEntry {
  /** What it is asked for by. */
  name: string;
  /** What is in it. */
  about: string;
  /** Its game's folder, and its file's name. */
  path: string;
}
