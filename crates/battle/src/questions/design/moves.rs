//! New fleets to try: some drawn at random, and some near one that is good.

use dice::{Roll, Stream};

use super::fleet::{Fleet, Squadron, Yard};
use crate::engine::{Blueprint, Cost};

/// A player will not build more designs than this for one battle.
const MOST_ROLES: usize = 3;
pub(super) const MOST_SHIPS: u64 = 10_000_000;

fn uniform(dice: &mut Stream) -> f64 {
    dice.below(1 << 20) as f64 / f64::from(1 << 20)
}

/// As likely to be within any one factor as within any other.
pub(super) fn between(least: f64, most: f64, dice: &mut Stream) -> f64 {
    least * libm::pow(most / least, uniform(dice))
}

fn any_of(choices: &[usize], dice: &mut Stream) -> Option<usize> {
    choices.get(dice.below(choices.len().max(1))).copied()
}

impl Yard {
    /// As near to `wanted` as can be built, on the straight way from `base`, which can.
    fn towards(&self, base: &Blueprint, wanted: &Blueprint) -> Blueprint {
        if self.shipyard.can_build(wanted) {
            return wanted.clone();
        }
        let at = |share: f64| {
            let part = |(&from, &to): (&u64, &u64)| (from as f64 + share * (to as f64 - from as f64)) as u64;
            Blueprint { frame: base.frame, parts: base.parts.iter().zip(&wanted.parts).map(part).collect() }
        };
        let [mut fits, mut fails] = [0.0, 1.0];
        let longest =
            base.parts.iter().zip(&wanted.parts).map(|(from, to)| from.abs_diff(*to)).max().unwrap_or(0);
        for _ in 0..=longest.max(1).ilog2() + 1 {
            let middle = f64::midpoint(fits, fails);
            *(if self.shipyard.can_build(&at(middle)) { &mut fits } else { &mut fails }) = middle;
        }
        at(fits)
    }

    fn resized(&self, blueprint: &Blueprint, factor: f64) -> Blueprint {
        let bare = self.shipyard.bare(blueprint.frame);
        let parts = blueprint
            .parts
            .iter()
            .zip(&bare.parts)
            .map(|(&count, &least)| ((count as f64 * factor) as u64).max(least));
        self.towards(&bare, &Blueprint { parts: parts.collect(), ..*blueprint })
    }

    fn with_part(&self, blueprint: &Blueprint, part: usize, count: f64) -> Blueprint {
        let mut wanted = blueprint.clone();
        wanted.parts[part] = count.round() as u64;
        self.towards(blueprint, &wanted)
    }

    /// Each leaves out some parts, so that a search meets specialists too.
    fn any_blueprint(&self, dice: &mut Stream) -> Blueprint {
        /// More than any shipyard allows, so that a fine design is cut back to the limit.
        const TOO_LARGE: f64 = 1e9;
        const MOST_COMPONENTS: usize = 200;
        let mut blueprint = self.shipyard.bare(any_of(&self.useful.frames, dice).unwrap_or(0));
        let chosen = if self.is_fine() { 0.8 } else { (2.5 / self.useful.parts.len() as f64).min(0.6) };
        let mut weights = Vec::from_iter(
            self.useful
                .parts
                .iter()
                .map(|&part| (part, if dice.chance(chosen) { between(0.15, 1.0, dice) } else { 0.0 })),
        );
        weights.retain(|&(_, weight)| weight > 0.0);
        if self.is_fine() {
            weights.iter().for_each(|&(part, weight)| {
                blueprint.parts[part] += (TOO_LARGE * weight / self.part_price(part)) as u64
            });
            blueprint = self.resized(&blueprint, 1.0);
        }
        for _ in (0..MOST_COMPONENTS).take_while(|_| !self.is_fine()) {
            let behind = |&(part, weight): &(usize, f64)| (blueprint.parts[part] as f64 + 0.5) / weight;
            let Some(next) =
                (0..weights.len()).min_by(|&a, &b| behind(&weights[a]).total_cmp(&behind(&weights[b])))
            else {
                break;
            };
            let part = weights[next].0;
            let more = self.with_part(&blueprint, part, blueprint.parts[part] as f64 + 1.0);
            if more == blueprint {
                weights.swap_remove(next);
            }
            blueprint = more;
        }
        if dice.chance(0.6) { blueprint } else { self.resized(&blueprint, between(0.2, 1.0, dice)) }
    }

    /// The counts are only the roles' proportions.
    pub(super) fn any_fleet(&self, dice: &mut Stream) -> Fleet {
        let roles = if dice.chance(0.6) { 1 } else { 2 };
        (0..roles)
            .map(|_| Squadron { blueprint: self.any_blueprint(dice), count: 2 + dice.below(7) as u64 })
            .collect()
    }

    /// The same designs in the same proportions, for about a sum and no more, but with one ship of each at least.
    pub(super) fn recounted(&self, fleet: &[Squadron], sum: f64) -> Fleet {
        let factor = sum / self.total(fleet);
        let mut fleet = fleet.to_vec();
        fleet.iter_mut().for_each(|it| it.count = ((it.count as f64 * factor) as u64).clamp(1, MOST_SHIPS));
        self.absorb_in_count(&mut fleet, 0, sum);
        fleet
    }

    fn absorb_in_count(&self, fleet: &mut [Squadron], index: usize, sum: f64) {
        let more = ((sum - self.total(fleet)) / self.price(&fleet[index].blueprint) + 1e-9).floor();
        fleet[index].count = ((fleet[index].count as f64 + more) as u64).min(MOST_SHIPS);
    }

    /// Brings a fleet's cost to a sum or just under, in one of the ways that there are.
    pub(super) fn spend(&self, mut fleet: Fleet, sum: f64, dice: &mut Stream) -> Fleet {
        let index = dice.below(fleet.len());
        let missing = sum - self.total(&fleet);
        let Squadron { blueprint, count } = fleet[index].clone();
        match (dice.below(10), any_of(&self.useful.parts, dice)) {
            (0..5, Some(part)) if self.is_fine() => {
                let more = (missing / count as f64 / self.part_price(part)).floor();
                fleet[index].blueprint =
                    self.with_part(&blueprint, part, blueprint.parts[part] as f64 + more);
            }
            (5..8, _) if self.is_fine() => {
                let frames: f64 =
                    fleet.iter().map(|it| self.frame_price(it.blueprint.frame) * it.count as f64).sum();
                let factor = (sum - frames) / (self.total(&fleet) - frames);
                fleet.iter_mut().for_each(|it| it.blueprint = self.resized(&it.blueprint, factor));
            }
            _ => self.absorb_in_count(&mut fleet, index, sum),
        }
        tidied(fleet)
    }

    /// The same with no more than a budget allows of any resource. It is empty if that is not even one ship.
    pub(super) fn within(&self, mut fleet: Fleet, budget: &Cost) -> Fleet {
        while !self.cost(&fleet).is_within(budget) {
            let share = self.cost(&fleet).share_of(budget);
            let Some(largest) = fleet.iter_mut().max_by_key(|it| it.count) else { break };
            largest.count = ((largest.count as f64 / share).ceil() as u64).min(largest.count - 1);
            fleet = tidied(fleet);
        }
        fleet
    }

    /// So much of a part as is one component, or a share of a ship's price.
    fn some_of(&self, blueprint: &Blueprint, part: usize, dice: &mut Stream) -> f64 {
        let worth = if self.is_fine() {
            between(0.002, 0.4, dice) * self.price(blueprint) / self.part_price(part)
        } else {
            between(0.4, 0.5 + blueprint.parts.iter().sum::<u64>() as f64 / 2.0, dice)
        };
        worth.ceil()
    }

    /// A fleet with one thing changed, whatever that does to its cost.
    pub(super) fn changed(&self, fleet: &[Squadron], dice: &mut Stream) -> Fleet {
        let mut fleet = fleet.to_vec();
        let index = dice.below(fleet.len());
        let Squadron { blueprint, count } = fleet[index].clone();
        let fitted = Vec::from_iter((0..blueprint.parts.len()).filter(|&part| blueprint.parts[part] > 0));
        let now = |part: usize| blueprint.parts[part] as f64;
        let mut redesign = |blueprint| fleet[index].blueprint = blueprint;
        match (dice.below(20), any_of(&fitted, dice), any_of(&self.useful.parts, dice)) {
            (0..7, Some(from), Some(to)) => {
                let taken = self.some_of(&blueprint, from, dice).min(now(from));
                let less = self.with_part(&blueprint, from, now(from) - taken);
                let given = if self.is_fine() {
                    (taken * self.part_price(from) / self.part_price(to)).floor()
                } else {
                    taken + dice.below(3) as f64 / 2.0 - 0.4
                };
                redesign(self.with_part(&less, to, less.parts[to] as f64 + given));
            }
            (7..10, Some(part), _) => {
                redesign(self.with_part(&blueprint, part, now(part) - self.some_of(&blueprint, part, dice)))
            }
            (10..12, _, Some(part)) => {
                redesign(self.with_part(&blueprint, part, now(part) + self.some_of(&blueprint, part, dice)))
            }
            (12..14, ..) if self.useful.frames.len() > 1 => {
                let frame = any_of(&self.useful.frames, dice).unwrap_or(0);
                redesign(
                    self.resized(&Blueprint { frame, ..blueprint }, [1.0, 1.0, 1.6, 3.0][dice.below(4)]),
                );
            }
            (12..17, ..) => {
                let step = between(0.4, 1.0 + count as f64 / 3.0, dice).ceil() as u64;
                fleet[index].count = if dice.chance(0.5) { count + step } else { count.saturating_sub(step) };
            }
            (17, ..) if fleet.len() > 1 => fleet.rotate_left(1),
            (18, ..) if fleet.len() > 1 => _ = fleet.remove(index),
            _ if fleet.len() < MOST_ROLES => {
                let added = if dice.chance(0.25) {
                    self.resized(&blueprint, between(0.01, 1.0, dice))
                } else {
                    self.any_blueprint(dice)
                };
                let moved = between(0.05, 0.5, dice) * self.price(&blueprint) * count as f64;
                fleet[index].count = count.saturating_sub((moved / self.price(&blueprint)).round() as u64);
                fleet.push(Squadron {
                    count: ((moved / self.price(&added)) as u64).clamp(1, MOST_SHIPS),
                    blueprint: added,
                });
            }
            _ => fleet[index].blueprint = self.any_blueprint(dice),
        }
        tidied(fleet)
    }
}

/// Without empty squadrons, and with equal designs as one.
fn tidied(fleet: Fleet) -> Fleet {
    let mut tidy: Fleet = Vec::new();
    for squadron in fleet.into_iter().filter(|it| it.count > 0) {
        match tidy.iter_mut().find(|it| it.blueprint == squadron.blueprint) {
            Some(same) => same.count += squadron.count,
            None => tidy.push(squadron),
        }
    }
    tidy
}
