//! The odds as CSV: one row for each figure.

use ask::battle::OddsResult;
use battle::DamageSplit;
use dice::{Rate, Summary};

const HEADER: [&str; 9] = ["part", "name", "count", "mean", "sd", "p5", "p95", "low", "high"];

pub(super) fn rows(OddsResult { odds, margin, luck, .. }: &OddsResult) -> Vec<Vec<String>> {
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    let mut add = |part: &str, name: &str, count: Option<u64>, figures: [Option<f64>; 6]| {
        let mut row =
            vec![part.to_owned(), name.to_owned(), count.map_or(String::new(), |count| count.to_string())];
        row.extend(figures.map(|figure| figure.map_or(String::new(), |figure| figure.to_string())));
        rows.push(row);
    };
    let rate = |rate: Rate| [Some(rate.p), None, None, None, Some(rate.low), Some(rate.high)];
    let summary = |of: Summary| [Some(of.mean), Some(of.sd), Some(of.p5), Some(of.p95), None, None];
    let mean = |mean: f64| [Some(mean), None, None, None, None, None];

    add("outcome", "attacker", None, rate(odds.outcomes.attacker));
    add("outcome", "draw", None, rate(odds.outcomes.draw));
    add("outcome", "defender", None, rate(odds.outcomes.defender));
    add("battle", "rounds", None, summary(odds.rounds));
    for (key, side) in [("attacker", &odds.attacker), ("defender", &odds.defender)] {
        for group in &side.units {
            add(&format!("{key}_survivors"), &group.name, Some(group.count), summary(group.survivors));
        }
        if let Some(value) = side.value_lost {
            add(&format!("{key}_lost"), "value", None, summary(value));
        }
        for (resource, lost) in &side.resources_lost {
            add(&format!("{key}_lost"), resource, None, mean(*lost));
        }
        for (name, amount) in side.damage.iter().flat_map(DamageSplit::parts) {
            add(&format!("{key}_damage"), name, None, mean(amount));
        }
    }
    if let Some(planet) = &odds.planet {
        add("planet", "captured", None, rate(planet.captured));
        for (name, left) in planet.figures() {
            add("planet", name, None, summary(left));
        }
    }
    for spoils in odds.spoils.iter() {
        let figures = [
            ("debris", spoils.debris),
            ("recyclers", spoils.recyclers),
            ("plunder", spoils.plunder),
            ("moon_chance", spoils.moon_chance),
            ("defender_loss", spoils.defender_loss),
            ("attacker_profit", spoils.attacker_profit),
            ("attacker_profit_without_debris", spoils.attacker_profit_without_debris),
            ("defender_profit", spoils.defender_profit),
            ("defender_profit_without_debris", spoils.defender_profit_without_debris),
        ];
        figures.into_iter().for_each(|(name, figure)| add("spoils", name, None, summary(figure)));
        let means = [
            ("flight_seconds", spoils.flight.map_or(0.0, |flight| flight.seconds as f64)),
            ("fuel", spoils.flight.map_or(0.0, |flight| flight.fuel)),
            ("attacker_reaped", spoils.reaped.attacker),
            ("defender_reaped", spoils.reaped.defender),
            ("attacker_repairable", spoils.repairable.attacker),
            ("defender_repairable", spoils.repairable.defender),
            ("moon_destroyed", spoils.moon_destroyed),
            ("deathstars_backfire", spoils.deathstars_backfire),
        ];
        means
            .into_iter()
            .filter(|&(_, figure)| figure > 0.0)
            .for_each(|(name, figure)| add("spoils", name, None, mean(figure)));
    }
    for ally in &odds.fleets {
        let figures = [
            ("value_lost", Some(ally.value_lost)),
            ("fuel", ally.flight.map(|it| it.fuel)),
            ("plunder", Some(ally.plunder)),
        ];
        for (key, figure) in figures.into_iter().filter_map(|(key, figure)| Some((key, figure?))) {
            add(&format!("{}_fleet_{key}", ally.side.key()), &ally.name, None, mean(figure));
        }
    }
    (1..)
        .zip(&odds.waves)
        .for_each(|(number, &won): (u32, _)| add("wave", &number.to_string(), None, rate(won)));
    odds.guesses
        .iter()
        .for_each(|it| add("guess", it.guess.as_deref().unwrap_or(""), None, rate(it.outcomes.attacker)));
    odds.guesses_not_reached.iter().for_each(|name| add("guess", name, None, [None; 6]));
    odds.readings.iter().for_each(|reading| add("reading", &reading.label(), None, rate(reading.win)));
    odds.assumptions.iter().for_each(|assumption| add("assumption", assumption, None, [None; 6]));
    odds.why.iter().for_each(|why| add("why", why, None, [None; 6]));
    if let Some(margin) = margin {
        add("margin", "factor", None, mean(margin.factor));
        margin.usual_factor.iter().for_each(|&usual| add("margin", "usual_factor", None, mean(usual)));
    }
    luck.iter().for_each(|luck| add("luckier_than", luck.side.key(), None, mean(luck.luckier_than)));
    add("run", "runs", Some(odds.runs), [None; 6]);
    add("run", "seed", Some(odds.seed), [None; 6]);
    rows
}
