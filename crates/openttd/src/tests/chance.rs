//! The recordings in which chance decides: each total must be within four standard deviations.

use std::collections::BTreeMap;

use super::{Row, economy::losses, recorded};
use crate::{
    Climate,
    economy::{
        industry::{Industry, Life, Service, original, smooth},
        station::Goods,
    },
};

/// By name: what was recorded, and the rule's mean and variance.
#[derive(Default)]
struct Totals(BTreeMap<String, [f64; 3]>);

impl Totals {
    /// Adds `count` occurrences of `seen`, where the rule gives these values with these chances.
    fn add(&mut self, name: &str, count: i64, seen: f64, law: &[(f64, f64)]) {
        let mean: f64 = law.iter().map(|(value, chance)| value * chance).sum();
        let variance = law.iter().map(|(value, chance)| value * value * chance).sum::<f64>() - mean * mean;
        let total = self.0.entry(name.into()).or_default();
        total.iter_mut().zip([seen, mean, variance]).for_each(|(total, part)| *total += count as f64 * part);
    }

    fn changes(&mut self, name: &str, row: &Row, change: i64, [up, down]: [f64; 2]) {
        self.add(&format!("{name} rises"), row.int("count"), f64::from(change > 0), &[(1.0, up)]);
        self.add(&format!("{name} falls"), row.int("count"), f64::from(change < 0), &[(1.0, down)]);
    }

    fn assert_likely(self) {
        for (name, [seen, mean, variance]) in self.0 {
            assert!(
                (seen - mean).abs() <= 4.0 * variance.max(0.0).sqrt(),
                "{name}: {seen}, expected {mean} ± {}",
                variance.sqrt()
            );
        }
    }
}

fn life(row: &Row) -> (Life, Service) {
    let life = match row.text("group") {
        "bank" => Life::Steady,
        "temperate_oil_well" => Life::Dwindles,
        _ => Life::Grows,
    };
    (life, Service::named(row.text("band")).unwrap())
}

fn picks(row: &Row) -> f64 {
    original::draws_a_month(512 * 512) * original::picked(row.int("industries"))
}

#[test]
#[ignore = "needs the recordings"]
fn cargo_is_lost_as_often_as_recorded() {
    let mut totals = Totals::default();
    for row in recorded("economy/station_rating")
        .iter()
        .filter(|row| row.int("rated_after") == 1 && !row.text("waiting_before").is_empty())
    {
        let waiting = row.int("waiting_before");
        let law: Vec<_> = losses(Goods { rating: row.int("rating_after"), waiting, ..Goods::default() })
            .into_iter()
            .map(|(after, chance)| ((waiting - after.waiting) as f64, chance))
            .collect();
        totals.add(
            if row.int("rating_after") > 64 { "light" } else { "heavy" },
            1,
            (waiting - row.int("waiting_after")) as f64,
            &law,
        );
    }
    totals.assert_likely();
}

#[test]
#[ignore = "needs the recordings"]
fn industries_start_and_produce_as_recorded() {
    let industry = |row: &Row| {
        Industry::all(Climate::named(row.text("climate")).unwrap())
            .find(|industry| i64::from(industry.id) == row.int("type"))
            .unwrap()
    };
    let (base, mut totals) =
        (|row: &Row| industry(row).outputs[row.int("slot") as usize].1, Totals::default());
    for row in recorded("economy/industry_start") {
        let start = |roll| {
            if row.text("economy") == "smooth" { smooth::starting_rate(base(&row), roll) } else { base(&row) }
        };
        assert!((start(0)..=start(255)).contains(&row.int("rate")), "{:?}", row.0);
        totals.add(
            "starting rates",
            row.int("count"),
            row.int("rate") as f64,
            &(0..256).map(|roll| (start(roll) as f64, 1.0 / 256.0)).collect::<Vec<_>>(),
        );
    }
    totals.assert_likely();
    for row in recorded("economy/industry_output").iter().filter(|row| row.int("rate") > 0) {
        let (rate, threshold) = (row.int("rate"), industry(row).threshold);
        let (batches, spare) = (threshold / rate + 1, i64::from(threshold == 30));
        assert!(
            row.text("economy") == "smooth" || rate == original::rate(base(row), row.int("level")),
            "{:?}",
            row.0
        );
        let lumps = (8 / batches - spare).max(0)..=(9 + batches - 1) / batches + spare;
        assert!(
            (lumps.start() * batches * rate..=lumps.end() * batches * rate).contains(&row.int("produced")),
            "{:?}",
            row.0
        );
    }
}

#[test]
#[ignore = "needs the recordings"]
fn industries_change_and_close_as_recorded() {
    let mut totals = Totals::default();
    for row in recorded("economy/industry_smooth") {
        let ((life, service), before) = (life(&row), row.int("rate_before"));
        let ([up, down], change) = (smooth::chances(life, service), row.int("rate_after") - before);
        let moved = |way: i64, chance: f64| {
            smooth::SIZES.map(move |size| {
                (
                    ((before + way * smooth::step(before, size)).clamp(1, 255) - before).abs() as f64,
                    chance / 50.0,
                )
            })
        };
        let law: Vec<_> = moved(1, up).chain(moved(-1, down)).collect();
        assert!(
            change == 0 || law.iter().any(|&(size, chance)| size == change.abs() as f64 && chance > 0.0),
            "{:?}",
            row.0
        );
        totals.add("sizes", row.int("count"), change.abs() as f64, &law);
        totals.changes(
            &format!("smooth {life:?} {service:?}"),
            &row,
            change,
            [up * f64::from(before < 255), down * f64::from(before > 1)],
        );
    }
    for row in recorded("economy/industry_original") {
        let ((life, service), before) = (life(&row), row.int("level_before"));
        let [up, down] = original::chances(life, service).map(|chance| chance * picks(&row));
        totals.changes(
            &format!("original {life:?} {service:?}"),
            &row,
            row.int("level_after") - before,
            [up * f64::from(before < 128), down],
        );
    }
    for row in recorded("economy/industry_idle") {
        let chance = if row.text("economy") == "smooth" {
            smooth::idle_closing()
        } else {
            picks(&row) * original::IDLE_CLOSING
        };
        totals.add(
            row.text("economy"),
            row.int("count"),
            row.int("closed") as f64,
            &[(1.0, chance * row.int("idle") as f64)],
        );
    }
    totals.assert_likely();
}
