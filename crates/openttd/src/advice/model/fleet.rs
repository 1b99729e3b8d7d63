//! What a change can alter of a line: how many vehicles it has, of which model and age, and how they load.

use super::{
    line::{Line, Member},
    wear::{Condition, with_breakdowns},
};
use crate::{
    economy::station::Goods,
    save::{Loading, Save},
    vehicles::{Consist, Mode, pace::Pace},
};

/// The share of a faster model's gain on straight, flat and empty ground that it keeps on a real line.
const GAIN_KEPT: f64 = 0.8;

/// A NewGRF's vehicle is taken to load in so many rounds.
const USUAL_ROUNDS: u64 = 6;

/// A stop at which nothing is loaded takes about so many ticks.
const SHORTEST_STAY: f64 = 20.0;

/// Something done to a line's vehicles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change<'a> {
    /// Those that are replaced by new ones, of the same model unless there is a `consist`.
    pub(crate) replaced: Vec<Member<'a>>,
    pub(crate) consist: Option<Consist>,
    pub(crate) sold: Vec<Member<'a>>,
    pub(crate) started: Vec<Member<'a>>,
    pub(crate) cloned: usize,
}

/// A line's vehicles, as one average vehicle and their number.
#[derive(Clone, Debug)]
pub(crate) struct Fleet {
    pub(crate) count: f64,
    /// Of each of the line's cargoes.
    pub(super) holds: Vec<f64>,
    /// The ticks of each leg, with its breakdowns and delays.
    pub(crate) legs: Vec<f64>,
    /// The ticks in which it takes on a full load that is waiting, or gives one up.
    pub(crate) handling: f64,
    /// At each stop: the ticks that it stays if its cargo is there, and what it waits for.
    pub(crate) stays: Vec<f64>,
    pub(crate) loading: Vec<Loading>,
    /// What its speed and its age add to a rating.
    pub(super) points: f64,
    /// In pounds a year.
    pub(crate) running_cost: f64,
}

fn has(members: &[Member], id: usize) -> bool {
    members.iter().any(|&(other, _)| other == id)
}

impl Fleet {
    /// As the save's measurements found it.
    pub(super) fn now(save: &Save, line: &Line) -> Self {
        let conditions = line.vehicles.iter().map(|(_, vehicle)| Condition::now(save, vehicle));
        Self::of(save, line, None, conditions.collect())
    }

    /// As it will be after a change, in two years. `ahead` is how each running vehicle would be by then.
    pub(super) fn after(save: &Save, line: &Line, ahead: &[Condition], change: &Change) -> Self {
        let model = change.consist.as_ref().or(line.consist.as_ref());
        let new =
            model.map_or(Condition::now(save, line.first), |it| Condition::new(save, line.first, it.engine));
        let kept = line.vehicles.iter().zip(ahead).filter(|&(&(id, _), _)| !has(&change.sold, id));
        let mut conditions = Vec::from_iter(
            kept.map(|(&(id, _), &ahead)| if has(&change.replaced, id) { new } else { ahead }),
        );
        conditions.extend(change.started.iter().map(|(_, vehicle)| Condition::ahead(save, vehicle)));
        conditions.extend(std::iter::repeat_n(new, change.cloned));
        Self::of(save, line, change.consist.as_ref(), conditions)
    }

    fn of(save: &Save, line: &Line, other_model: Option<&Consist>, conditions: Vec<Condition>) -> Self {
        let mode = line.first.mode;
        let count = conditions.len() as f64;
        let mean = |of: fn(&Condition) -> f64| conditions.iter().map(of).sum::<f64>() / count.max(1.0);
        let consist = other_model.or(line.consist.as_ref());
        let speed = consist.map_or(line.speed(), |consist| consist.engine.speed());
        let breakdown_rate = mean(|it| it.breakdown_rate);

        let pace = other_model.map(|consist| Pace::of(consist, true, &save.settings, save.rules));
        let ticks = |(index, leg): (usize, &super::line::Leg)| {
            let ratio = pace
                .as_ref()
                .zip(leg.ideal)
                .map_or(1.0, |(pace, old)| line.ideal(save, pace, leg, line.ends(index)) / old.max(1.0));
            let ratio =
                if ratio < 1.0 && mode != Mode::Ship { 1.0 - GAIN_KEPT * (1.0 - ratio) } else { ratio };
            with_breakdowns(leg.moving * ratio, breakdown_rate, mode, speed) + leg.delay
        };
        let hold = |&(slot, capacity): &(u8, f64)| {
            other_model.zip(save.cargo(slot)).map_or(capacity, |(it, cargo)| it.room_for(cargo) as f64)
        };
        let handling = |consist: Option<&Consist>| {
            consist.map_or(USUAL_ROUNDS * mode.round_ticks(), |it| it.handling_ticks(&save.settings)) as f64
        };
        let listed_cost =
            consist.map_or(0, |it| it.running_cost(&save.settings, save.inflation)) as f64 / 256.0;
        let mut fleet = Self {
            count,
            holds: line.holds.iter().map(hold).collect(),
            legs: line.legs.iter().enumerate().map(ticks).collect(),
            handling: handling(consist),
            stays: Vec::new(),
            loading: line.stops.iter().map(|stop| stop.loading).collect(),
            points: Goods { last_speed: mode.rated_speed(speed), ..Goods::default() }.terms()[0] as f64
                + mean(|it| it.points),
            running_cost: listed_cost * save.settings.ticks_a_year() / (365 * crate::TICKS_A_DAY) as f64,
        };
        let stay = |(place, leg): (usize, &super::line::Leg)| {
            let measured = leg.stay.filter(|_| !line.stops[place].waits_for_full_load());
            let measured =
                measured.map(|ticks| ticks * fleet.handling / handling(line.consist.as_ref()).max(1.0));
            measured
                .unwrap_or(fleet.work_at(save, line, place) * line.platform_penalty(save, place))
                .max(leg.hold)
        };
        fleet.stays = line.legs.iter().enumerate().map(stay).collect();
        fleet
    }

    /// The same with other orders for loading. One that waits for a full load takes the time to load it.
    #[must_use]
    pub(crate) fn loading_as(mut self, save: &Save, line: &Line, loading: &[Loading]) -> Self {
        for place in (0..loading.len()).filter(|&place| loading[place] >= Loading::FullOfAny) {
            self.stays[place] = self.stays[place].max(self.work_at(save, line, place));
        }
        Self { loading: loading.into(), ..self }
    }

    /// The ticks of unloading and loading in full at a stop, on a platform that is long enough.
    pub(crate) fn work_at(&self, save: &Save, line: &Line, place: usize) -> f64 {
        let stop = line.stops[place];
        let station = &save.stations[&stop.station];
        let is_left = |slot| stop.unloads && (stop.transfers || stop.unloads_all || station.accepts(slot));
        let unloads = line.holds.iter().any(|&(slot, _)| is_left(slot));
        let loads = stop.loads() && line.holds.iter().any(|(slot, _)| station.piles.contains_key(slot));
        SHORTEST_STAY + self.handling * f64::from(u8::from(unloads) + u8::from(loads))
    }

    /// The ticks of a round in which it never waits for cargo.
    pub(crate) fn quickest_round(&self) -> f64 {
        self.legs.iter().chain(&self.stays).sum()
    }
}

impl Line<'_> {
    /// How many times as long a stop takes, because the train is longer than the platform.
    pub(crate) fn platform_penalty(&self, save: &Save, place: usize) -> f64 {
        let overhang = self
            .train_length()
            .zip(self.legs[place].platform)
            .map_or(0.0, |(train, platform)| train - platform);
        if overhang > 0.0 && save.settings.length_penalty == 1 { 2.0 + 4.0 * overhang } else { 1.0 }
    }
}
