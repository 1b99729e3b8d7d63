//! What follows OGame's battle: rebuilt defences, debris, reapers, wreck fields, plunder and moons.

use dice::{Coin, Dice};

use super::{
    battle::{Battle, Group, Target},
    catalogue::{Catalogue, Kind},
    settings::Settings,
};
use crate::engine::{self, Flight, Holds, Party, Side, Sides, Spoils};

/// The debris that makes one percent of a moon's chance.
const DEBRIS_A_PERCENT: f64 = 100_000.0;

/// For each level of a space dock from 1, the percentage that it repairs of what did not become debris.
const DOCK_PERCENTS: [f64; 15] =
    [45.0, 48.0, 49.0, 50.0, 51.0, 52.0, 53.0, 53.0, 54.0, 54.0, 55.0, 55.0, 55.0, 56.0, 56.0];

const METAL: usize = 0;
const CRYSTAL: usize = 1;
const DEUTERIUM: usize = 2;

/// The order of loading: each resource takes up to one in so many parts of the room left. The last came with version 7.
const LOADS: [(usize, f64); 6] =
    [(METAL, 3.0), (CRYSTAL, 2.0), (DEUTERIUM, 1.0), (METAL, 2.0), (CRYSTAL, 1.0), (METAL, 1.0)];

#[derive(Clone, Copy)]
struct Stake {
    kind: Kind,
    place: usize,
    fleet: usize,
    count: u64,
    cost: [f64; 3],
    cargo: f64,
    /// Whether its wrecks can be repaired.
    is_salvaged: bool,
}

/// All that the spoils of one battle depend on, but its outcome.
pub(super) struct Aftermath {
    groups: Sides<Vec<Stake>>,
    settings: Settings,
    target: Target,
    on_offer: [f64; 3],
    has_last_load: bool,
    recycler_hold: f64,
    /// The share of its lost ships that each side's space dock repairs.
    repaired: Sides<f64>,
    parties: Vec<Party>,
    flight: Option<Flight>,
    has_rarities: bool,
}

/// Rounds down, but not for the hair by which a double can fall short of a whole number.
fn whole(amount: f64) -> f64 {
    (amount * (1.0 + 1e-15)).floor()
}

impl Aftermath {
    pub(super) fn new(battle: &Battle) -> Self {
        let settings = battle.settings;
        let repaired = battle.space_docks.map(|level| match level.filter(|_| settings.wreck_fields) {
            None | Some(0) => 0.0,
            Some(level) => {
                (1.0 - settings.ship_debris.0) * DOCK_PERCENTS[(level as usize).min(DOCK_PERCENTS.len()) - 1]
                    / 100.0
            }
        });
        let stake = |side: Side, group: &Group| {
            let kind = group.design.kind;
            let fleet = battle.crews[side][group.place].fleet;
            let has_dock = match side {
                Side::Attacker => fleet == 0 && battle.fleets.attacker[0].is_general,
                Side::Defender => fleet == battle.target.owner,
            };
            Stake {
                kind,
                fleet,
                place: group.place,
                count: group.count,
                cost: std::array::from_fn(|resource| group.cost.0[resource].1),
                cargo: group.design.cargo as f64,
                is_salvaged: has_dock
                    && repaired[side] > 0.0
                    && kind.can_attack()
                    && kind != Kind::EspionageProbe,
            }
        };
        let groups =
            Sides::new(|side| Vec::from_iter(battle.groups[side].iter().map(|group| stake(side, group))));
        let is_rare = |group: &Stake| group.is_salvaged || group.kind == Kind::Reaper;
        Self {
            has_rarities: battle.target.moon_diameter.is_some() || groups.all().any(is_rare),
            groups,
            settings,
            repaired,
            target: battle.target.clone(),
            on_offer: battle.target.resources.map(|amount| whole(amount * battle.target.plunder)),
            has_last_load: battle.catalogue == Catalogue::V7,
            recycler_hold: battle.recycler_hold as f64,
            parties: battle.parties(),
            flight: battle.flight(|_| true),
        }
    }

    /// What a hold takes of what is on offer.
    fn plunder(&self, mut room: f64) -> [f64; 3] {
        let mut taken = [0.0; 3];
        for &(resource, part) in &LOADS[..LOADS.len() - usize::from(!self.has_last_load)] {
            let load = (room / part).floor().min(self.on_offer[resource] - taken[resource]);
            taken[resource] += load;
            room -= load;
        }
        taken
    }

    fn holds_of(&self, side: Side, survivors: &[u64], is_meant: impl Fn(&Stake) -> bool) -> f64 {
        let meant = self.groups[side].iter().zip(survivors).filter(|(group, _)| is_meant(group));
        meant.map(|(group, &left)| group.cargo * left as f64).sum()
    }

    /// Each side's reapers take their share of the whole field, as far as their holds allow.
    fn reap(&self, survivors: &Sides<Vec<u64>>, spoils: &mut Spoils) {
        let field = spoils.debris;
        let all: f64 = field.iter().sum();
        for side in Side::BOTH {
            let holds = self.holds_of(side, &survivors[side], |group| group.kind == Kind::Reaper);
            let share = self.settings.reaper_share.0.min(holds / all.max(1.0));
            for (left, amount) in spoils.debris.iter_mut().zip(field) {
                let taken = whole(amount * share).min(*left);
                *left -= taken;
                spoils.reaped[side] += taken;
            }
        }
    }

    /// The value of the ships that a side's space dock can repair.
    fn wreck_field(&self, side: Side, survivors: &[u64]) -> f64 {
        let value = |ships: &dyn Fn(u64, u64) -> f64| -> f64 {
            let salvaged = self.groups[side].iter().zip(survivors).filter(|(group, _)| group.is_salvaged);
            salvaged
                .map(|(group, &left)| ships(group.count, group.count - left) * group.cost.iter().sum::<f64>())
                .sum()
        };
        let least = (self.settings.wreck_least_share.0 * value(&|count, _| count as f64))
            .max(self.settings.wreck_least_loss.0 as f64);
        if value(&|_, lost| lost as f64) < least {
            0.0
        } else {
            value(&|_, lost| whole(lost as f64 * self.repaired[side]))
        }
    }

    fn fire_at_the_moon(&self, survivors: &[u64], spoils: &mut Spoils) {
        let deathstars =
            self.groups.attacker.iter().zip(survivors).filter(|(group, _)| group.kind == Kind::Deathstar);
        let deathstars: u64 = deathstars.map(|(_, left)| left).sum();
        if let Some(diameter) = self.target.moon_diameter.filter(|_| deathstars > 0) {
            let root = (diameter as f64).sqrt();
            spoils.moon_destroyed = ((100.0 - root) * (deathstars as f64).sqrt() / 100.0).min(1.0);
            spoils.deathstars_backfire = root / 2.0 / 100.0;
        }
    }
}

impl engine::Aftermath for Aftermath {
    fn spoils(
        &self,
        is_won: bool,
        survivors: &Sides<Vec<u64>>,
        dice: &mut Dice,
        rebuilt: &mut dyn FnMut(u64),
    ) -> Spoils {
        let settings = &self.settings;
        let fuel = self.flight.map_or(0.0, |flight| flight.fuel);
        let mut spoils = Spoils { recycler_hold: self.recycler_hold, fuel, ..Spoils::default() };
        let (mut ships, mut defences) = ([0.0; 3], [0.0; 3]);
        let mut rebuilds = Coin::new(self.target.rebuild);
        for side in Side::BOTH {
            let mut value = 0.0;
            for (group, &left) in self.groups[side].iter().zip(&survivors[side]) {
                // Signed integers convert faster.
                let mut wreck = |wrecks: &mut [f64; 3], count: u64| {
                    let lost = group.cost.map(|cost| cost * count as i64 as f64);
                    *wrecks = [wrecks[0] + lost[0], wrecks[1] + lost[1], wrecks[2] + lost[2]];
                    value += lost[0] + lost[1] + lost[2];
                };
                let mut back = 0;
                if group.kind.is_defence() {
                    back = rebuilds.count(group.count - left, dice);
                    wreck(&mut defences, group.count - left - back);
                } else {
                    wreck(&mut ships, group.count - left);
                }
                if side == Side::Defender {
                    rebuilt(back);
                }
            }
            spoils.lost[side] = value;
        }
        for resource in 0..2 + usize::from(settings.deuterium_debris) {
            spoils.debris[resource] = whole(
                ships[resource] * settings.ship_debris.0 + defences[resource] * settings.defence_debris.0,
            );
        }
        if !self.target.is_moon {
            let percent = (spoils.debris.iter().sum::<f64>() / DEBRIS_A_PERCENT).floor();
            spoils.moon_chance = (percent / 100.0).min(settings.moon_cap.0);
        }
        if self.has_rarities {
            self.reap(survivors, &mut spoils);
            spoils.repairable = Sides::new(|side| self.wreck_field(side, &survivors[side]));
            if is_won {
                self.fire_at_the_moon(&survivors.attacker, &mut spoils);
            }
        }
        if is_won {
            // What the reapers have collected is in their holds.
            spoils.plunder = self.plunder(
                self.holds_of(Side::Attacker, &survivors.attacker, |_| true) - spoils.reaped.attacker,
            );
        }
        spoils
    }

    fn has_rarities(&self) -> bool {
        self.has_rarities
    }

    fn flight(&self) -> Option<Flight> {
        self.flight
    }

    fn parties(&self) -> &[Party] {
        &self.parties
    }

    fn share_of_plunder(&self, party: &Party, survivors: &[u64]) -> f64 {
        let own = self.holds_of(Side::Attacker, survivors, |group| {
            group.fleet == party.fleet && party.side == Side::Attacker
        });
        own / self.holds_of(Side::Attacker, survivors, |_| true).max(1.0)
    }

    fn holds(&self) -> Holds {
        let mut groups = self.groups.attacker.clone();
        groups.sort_by_key(|group| group.place);
        let is_freighter = |it: &&Stake| {
            matches!(it.kind, Kind::SmallCargo | Kind::LargeCargo | Kind::EspionageProbe) && it.cargo > 0.0
        };
        Holds {
            on_offer: self.on_offer.iter().sum(),
            freighters: groups.iter().filter(is_freighter).map(|group| group.place).collect(),
            each: groups.iter().map(|group| group.cargo).collect(),
        }
    }
}
