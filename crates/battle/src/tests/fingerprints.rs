//! What a seed gives on each engine, boiled down to one number.
//!
//! These show that results have changed, not that they are right: the agreement tests do that. A change that is meant
//! to leave a seed's battles alone must leave these alone. One that is not says so in its commit, and updates them.

use super::{every_path, forced, job, scenario};
use crate::{engine::Regime, questions::Odds};

const BATTLES: [(&str, &str); 3] = [
    ("aleryos", include_str!("../../../../examples/battle/aleryos-ambush.toml")),
    ("ferion", include_str!("../../../../examples/battle/ferion-invasion.toml")),
    ("ogame", include_str!("../../../../examples/battle/ogame-raid.toml")),
];

const FINGERPRINTS: &str = include_str!("fingerprints.txt");

/// FNV-1a over the wins, the rounds and every group's survivors.
fn fingerprint(odds: &Odds) -> u64 {
    let groups = odds.attacker.units.iter().chain(&odds.defender.units);
    let figures =
        [odds.outcomes.attacker.p, odds.rounds.mean].into_iter().chain(groups.map(|it| it.survivors.mean));
    let totals = figures.map(|mean| (mean * odds.runs as f64).round() as u64);
    totals.fold(0xcbf2_9ce4_8422_2325, |hash, total| (hash ^ total).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_seed_gives_the_battles_that_it_gave() {
    let mut found = String::new();
    for (game, text) in BATTLES {
        let scenario = scenario(text);
        for offer in every_path(&scenario) {
            let regime = match offer.regime {
                Regime::Volleys(crowding) if crowding.least_class == u64::MAX => "Volleys on arrays".into(),
                Regime::Volleys(crowding) => format!("Volleys on counts from {}", crowding.least_class),
                regime => format!("{regime:?}"),
            };
            found +=
                &format!("{:016x} {game} {regime}\n", fingerprint(&forced(&scenario, offer, job(7, 256))));
        }
    }
    assert!(found == FINGERPRINTS, "fingerprints.txt would now be:\n{found}");
}
