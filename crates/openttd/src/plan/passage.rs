//! Whether two places on a save's map can be joined.

use std::collections::{BTreeSet, VecDeque};

use crate::save::{Ground, Map, Spot};

/// The widest water that a line is taken to bridge.
const BRIDGE: usize = 16;

pub(super) fn neighbours(Spot(x, y): Spot) -> [Spot; 4] {
    [Spot(x + 1, y), Spot(x - 1, y), Spot(x, y + 1), Spot(x, y - 1)]
}

/// Whether the straight way between two places crosses no more water at once than a bridge would.
pub(crate) fn is_overland(map: &Map, from: Spot, to: Spot) -> bool {
    let steps = from.distance(to).max(1);
    let along = |step| Spot(from.0 + (to.0 - from.0) * step / steps, from.1 + (to.1 - from.1) * step / steps);
    let wet: Vec<bool> = (0..steps).map(|step| map.ground(along(step)) == Ground::Water).collect();
    wet.split(|&is_wet| !is_wet).all(|stretch| stretch.len() <= BRIDGE)
}

/// Whether water leads from one to the other with a detour of at most a tenth.
pub(super) fn is_navigable(map: &Map, from: Spot, to: Spot) -> bool {
    let longest = from.distance(to) * 11 / 10 + 4;
    let (mut seen, mut queue) = (BTreeSet::from([from]), VecDeque::from([(from, 0)]));
    while let Some((spot, sailed)) = queue.pop_front() {
        let is_on_the_way =
            |next: &Spot| map.ground(*next) == Ground::Water && sailed + 1 + next.distance(to) <= longest;
        queue.extend(
            neighbours(spot)
                .into_iter()
                .filter(is_on_the_way)
                .filter(|&next| seen.insert(next))
                .map(|next| (next, sailed + 1)),
        );
    }
    seen.contains(&to)
}
