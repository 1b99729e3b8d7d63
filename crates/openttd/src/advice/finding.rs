//! A fault that has been found, and like ones together.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::words::figure;
use crate::save::Spot;

/// Cases of one kind, the most valuable first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Finding {
    /// What kind of fault it is.
    pub kind: Kind,
    /// The finding in one line.
    pub title: String,
    /// How soon a player needs to hear of it.
    pub priority: Priority,
    /// What all of its remedies would add in a year.
    pub estimated_worth: Option<f64>,
    /// Each place or vehicle that has it.
    pub cases: Vec<Case>,
}

/// How soon a player needs to hear of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FindingPriority")]
pub enum Priority {
    /// Vehicles cannot do their work until it is mended.
    Urgent,
    /// It pays to mend it, and the steps for that are in `todo`.
    Planned,
    /// It takes building or new orders, or the player should know of it.
    Notable,
    /// Mending it may never pay.
    Minor,
}

/// One place or vehicle with a fault.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "FindingCase")]
pub struct Case {
    /// The station, industry, vehicle or town.
    pub name: String,
    /// Its tile.
    pub xy: Option<Spot>,
    /// The ids of the vehicles that it affects, where it is about some.
    pub vehicles: Vec<usize>,
    /// The fault in one line.
    pub title: String,
    /// Why it happens.
    pub cause: String,
    /// What to do.
    pub remedy: String,
    /// What the remedy would add in pounds a year, after its running costs. No gain is counted in two cases.
    pub estimated_worth: Option<f64>,
    /// What it would cost once.
    pub estimated_cost: Option<f64>,
    #[serde(skip)]
    kind: Kind,
    #[serde(skip)]
    priority: Priority,
    /// The title of several like it, after their number.
    #[serde(skip)]
    plural: String,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FindingKind")]
pub enum Kind {
    /// Trains or road vehicles cannot follow their orders, because of one tile.
    TrackBroken,
    /// Vehicles have stood still for far longer than their trip takes.
    TrafficJam,
    /// Trains can meet head on at a signal on a single track.
    TrainsHeadOn,
    /// Trains wait for each other because the signals are too far apart.
    TooFewSignals,
    /// A train that waits at a signal stands across a junction.
    JunctionBlocked,
    /// A train is longer than its platform.
    PlatformShort,
    /// A bridge is slower than the vehicles on it.
    BridgeSlow,
    /// A timetable holds a vehicle that is already full.
    TimetableHolds,
    /// A station's platforms, stops or airport cannot take more vehicles.
    StationFull,
    /// The upkeep of stations and track takes much of the income.
    UpkeepHigh,
    /// A station's rating is low.
    LowRating,
    /// More cargo waits than the vehicles can take.
    CargoPilingUp,
    /// No vehicle has orders to load a cargo.
    CargoUncollected,
    /// A station would stop accepting what it is brought if it lost a house or two.
    AcceptanceAtRisk,
    /// An industry would grow faster with better service.
    IndustryUnderserved,
    /// An industry is closing, or soon may.
    IndustryClosing,
    /// A vehicle is stopped.
    VehicleStopped,
    /// A vehicle cannot find its way.
    VehicleLost,
    /// A vehicle has nothing to carry.
    VehicleWithoutWork,
    /// A vehicle is past its life.
    VehicleOld,
    /// A vehicle loses money while it waits for a load.
    VehicleWaiting,
    /// A vehicle shows a loss on cargo that was transferred to it.
    VehicleInChain,
    /// A vehicle loses money for another reason.
    VehicleLosing,
    /// A model on sale would earn more.
    BetterEngine,
    /// A town refuses new stations, or soon will.
    TownRefusing,
    /// A town does not grow.
    TownNotGrowing,
    /// The performance rating, and its nearest points.
    CompanyRating,
}

/// Some steps of the plan, as a remedy.
pub(super) struct Planned {
    pub(super) text: String,
    /// Of those that no other case has counted.
    pub(super) gain: f64,
    pub(super) cost: f64,
}

impl Case {
    /// A minor case, whose title is its subject's name and then `what`.
    pub(super) fn new(kind: Kind, (name, spot): (&str, Spot), what: &str, plural: &str) -> Self {
        Self {
            name: name.into(),
            xy: Some(spot),
            vehicles: Vec::new(),
            title: format!("{name} {what}"),
            cause: String::new(),
            remedy: String::new(),
            estimated_worth: None,
            estimated_cost: None,
            kind,
            priority: Priority::Minor,
            plural: plural.into(),
        }
    }

    pub(super) fn because(self, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    pub(super) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    pub(super) fn affecting(self, vehicles: impl IntoIterator<Item = usize>) -> Self {
        Self { vehicles: vehicles.into_iter().collect(), ..self }
    }

    pub(super) fn worth(self, pounds_a_year: impl Into<Option<f64>>) -> Self {
        Self { estimated_worth: pounds_a_year.into().map(|pounds| pounds.max(0.0).round()), ..self }
    }

    pub(super) fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Notable if it is worth at least so many pounds a year.
    pub(super) fn notable_from(self, least: f64) -> Self {
        if self.estimated_worth >= Some(least) { self.priority(Priority::Notable) } else { self }
    }

    /// With some steps of the plan as its remedy, if there are any.
    pub(super) fn or_planned(self, planned: Option<Planned>) -> Self {
        let Some(Planned { text, gain, cost }) = planned else { return self };
        let priority = self.priority.min(Priority::Planned);
        Self {
            estimated_cost: (cost > 0.0).then(|| cost.round()),
            ..self.remedy(text).worth(gain).priority(priority)
        }
    }
}

fn by_worth(a: Option<f64>, b: Option<f64>) -> std::cmp::Ordering {
    b.unwrap_or(-1.0).total_cmp(&a.unwrap_or(-1.0))
}

/// Broken track comes first and then what else is urgent. The rest follow by their worth.
pub(super) fn group(cases: impl Iterator<Item = Case>) -> Vec<Finding> {
    let mut groups = BTreeMap::<_, Vec<Case>>::new();
    cases.for_each(|case| {
        groups.entry((case.kind, case.priority, case.plural.clone())).or_default().push(case)
    });
    let finding = |((kind, priority, plural), mut cases): ((Kind, Priority, String), Vec<Case>)| {
        cases.sort_by(|a, b| by_worth(a.estimated_worth, b.estimated_worth));
        Finding {
            kind,
            priority,
            title: match &cases[..] {
                [only] => only.title.clone(),
                _ => format!("{} {plural}", figure(cases.len() as f64)),
            },
            estimated_worth: cases
                .iter()
                .filter_map(|case| case.estimated_worth)
                .reduce(|sum, worth| sum + worth),
            cases,
        }
    };
    let mut findings = Vec::from_iter(groups.into_iter().map(finding));
    let rank = |it: &Finding| {
        (it.kind != Kind::TrackBroken, it.priority != Priority::Urgent, it.priority == Priority::Minor)
    };
    findings.sort_by(|a, b| rank(a).cmp(&rank(b)).then(by_worth(a.estimated_worth, b.estimated_worth)));
    findings
}
