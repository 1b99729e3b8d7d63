//! The link graph: what went between each two stations. The game keeps it even without cargo distribution.

use crate::save::{Hop, Save, Slot, file::Item};

/// `today` is on the economy's clock.
pub(super) fn read(save: &mut Save, today: i64, graph: Item) {
    let slot: Slot = graph.get("cargo");
    let days = (today - i64::from(graph.get::<i32>("last_compression")) + 1).max(1);
    let years = (days * crate::TICKS_A_DAY as i64) as f64 / save.settings.ticks_a_year();
    let stations: Vec<usize> = graph.items("nodes").map(|node| node.get("station")).collect();
    for (node, &from) in graph.items("nodes").zip(&stations) {
        // Before OpenTTD 14 the first edge is a dummy, and each names the far node of the next one.
        let mut named = None;
        for edge in node.items("edges") {
            let far: Option<usize> = match edge.has("dest_node") {
                true => Some(edge.get("dest_node")),
                false => named.replace(edge.get("next_edge")),
            };
            let room = edge.long("capacity") as f64;
            let Some(&to) = far.and_then(|far| stations.get(far)).filter(|_| room > 0.0) else { continue };
            let ticks = edge.has("travel_time_sum").then(|| edge.money("travel_time_sum") as f64 / room);
            let carried = edge.long("usage") as f64 / years;
            save.hops.insert(
                (slot, from, to),
                Hop { room: room / years, carried, ticks: ticks.filter(|&ticks| ticks > 0.0) },
            );
        }
    }
}
