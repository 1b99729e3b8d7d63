//! What OpenTTD 14 and 15 changed, against recordings of 15.1.

use dice::Stream;

use super::{
    rows,
    runs::{STEADY, assert_near, run},
};
use crate::{
    Climate, Rules, Settings,
    economy::{
        Cargo,
        construction::Item,
        houses::{Generation, House},
        industry::{Industry, Life, Service},
        payment::{self, Inflation, Piece},
        scale::Yield,
        station::Goods,
        town::Deed,
    },
    questions::industry,
    route::Route,
    vehicles::RailType,
};

#[test]
fn very_late_cargo_goes_on_losing_worth() {
    let days = [310, 315, 400, 580, 600, 700, 1000, 3000, 20_000];
    // For one unit over 4,000 tiles.
    for (cargo, paid) in [
        ("passengers", [188, 167, 57, 24, 22, 17, 10, 2, 0]),
        ("coal", [1557, 1534, 1150, 338, 272, 137, 55, 10, 1]),
        ("mail", [1188, 1154, 564, 60, 54, 35, 17, 3, 0]),
        ("valuables", [587, 529, 150, 59, 55, 42, 24, 6, 0]),
    ] {
        let cargo = Cargo::named(cargo, Climate::Temperate).unwrap();
        let piece =
            |days| Piece { cargo, units: 1, distance: 4000, age: payment::age_after(days, Rules::V15) };
        assert_eq!(days.map(|days| piece(days).income(Inflation::NONE, Rules::V15)), paid);
    }
}

#[test]
fn a_long_station_costs_less() {
    for (platforms, length, cost) in
        [(1, 1, 360), (1, 2, 720), (1, 7, 2115), (2, 5, 2790), (3, 4, 3240), (4, 7, 7110)]
    {
        let station = Item::RailStation(RailType::Rail, platforms, length);
        assert_eq!(station.cost(&Settings::default(), Inflation::NONE, Rules::V15), cost);
    }
}

fn coal_train(wagons: usize, line: &str, settings: &str) -> String {
    let top = "year = 1990\ncargo = 'coal'\nproduction = 185";
    let settings = STEADY.replace('}', &format!("{settings} }}"));
    format!("{top}\nvehicle = {{ engine = 15, wagons = {wagons} }}\nline = {{ {line} }}\n{settings}")
}

#[test]
fn pay_is_from_where_each_wagon_loaded_to_where_it_unloads() {
    // The signs are 26 tiles apart, but the three wagons go 32, 30 and 30. Every full delivery paid the same.
    let found = run(&coal_train(3, "path = 'x20', platform = 7", ""), 4);
    assert_near("income", found.income_per_delivery.unwrap(), 1974.0, 2.0);
}

#[test]
fn the_penalty_for_a_short_platform_can_be_switched_off() {
    let unloading = |settings| run(&coal_train(6, "path = 'x30', platform = 2", settings), 1).unloading_ticks;
    assert_eq!(unloading(""), Some(1921));
    assert_eq!(unloading(", order.station_length_loading_penalty = 0"), Some(241));
}

#[test]
fn a_ships_legs_are_within_three_ticks() {
    let route = "year = 1990\ncargo = 'coal'\nproduction = 300\nvehicle.engine = 211\nline.distance = 30";
    let found = run(&format!("{route}\n{STEADY}"), 1);
    for leg in [found.loaded_ticks, found.empty_ticks] {
        assert_near("leg", leg.unwrap() as f64, 2571.0, 3.0);
    }
}

#[test]
fn a_poor_rating_loses_one_to_four_units() {
    // How many cycles lost 0 to 4 units, at a rating of 40 with under 100 units waiting.
    const RECORDED: [f64; 5] = [197.0, 110.0, 100.0, 106.0, 111.0];
    const CYCLES: usize = 100_000;
    let dice = &mut Stream::new(1, 0);
    let mut ours = [0.0; 5];
    for _ in 0..CYCLES {
        let lost = Goods { rating: 40, waiting: 50, ..Goods::default() }.lose(Rules::V15, dice);
        ours[lost as usize] += RECORDED.iter().sum::<f64>() / CYCLES as f64;
    }
    for (ours, recorded) in ours.into_iter().zip(RECORDED) {
        assert_near("cycles", ours, recorded, 3.0 * recorded.sqrt());
    }
}

#[test]
fn upgrading_a_towns_bridge_raises_its_rating() {
    assert_eq!(
        [-1000, -300, 0, 500, 980].map(|rating| Deed::UpgradeBridge.done(rating)),
        [-950, -250, 50, 550, 1000]
    );
}

/// Each row is a game's yearly output over five years, with its houses as `type:count`.
#[test]
fn mines_and_houses_make_what_their_scale_and_clock_give() {
    for row in rows(include_str!("../../samples/scales_15.csv")) {
        let scale = row.int("scale");
        let settings = Settings {
            town_scale: scale,
            industry_scale: scale,
            wallclock: row.int("wallclock"),
            ..Settings::default()
        };
        let assert_made = |column: &str, ours: f64, share: f64| {
            let recorded: f64 = row.text(column).parse().unwrap();
            assert_near(&format!("{column} at {scale}%"), ours, recorded, share * recorded);
        };
        let coal = Yield::of(Some(Life::Grows), &settings).monthly(row.int("mine_rate"));
        assert_made("coal", 12.0 * coal, 0.002);

        let kinds =
            row.items("houses").into_iter().flat_map(|[kind, count]| vec![kind as usize; count as usize]);
        let kinds = Vec::from_iter(kinds);
        let simulated = run(
            &format!(
                "year = 1990\nvehicle.engine = 223\nline.distance = 40\nstops = [{{ houses = {kinds:?} }}, {{}}]\n\
                 settings.economy = {{ town_cargo_scale = {scale}, timekeeping_units = {} }}",
                settings.wallclock
            ),
            1,
        );
        for (cargo, flow) in
            [Cargo::PASSENGERS, Cargo::MAIL].into_iter().zip([0, 1].map(|index| &simulated.cargo[index]))
        {
            let offers = |&kind: &usize| {
                House::of_type(kind).unwrap().yearly(cargo.slot, Generation::Linear, &settings)
            };
            assert_made(&cargo.name.to_lowercase(), kinds.iter().map(offers).sum(), 0.04);
            assert_made(&cargo.name.to_lowercase(), flow.produced, 0.04);
        }
    }
}

#[test]
fn a_production_is_what_the_game_shows_and_is_not_scaled_again() {
    // The first three are recorded mines, by their mean month. A sawmill's goods are never scaled.
    for (cargo, scale, production) in [
        ("coal", 25, 26.4),
        ("coal", 60, 96.8),
        ("coal", 300, 501.6),
        ("coal", 300, 6600.0),
        ("goods", 25, 880.0),
    ] {
        let route = format!(
            "year = 1990\ncargo = '{cargo}'\nproduction = {production}\nvehicle = {{ engine = 15, wagons = 3 }}\nline.distance = 20"
        );
        let found =
            run(&format!("{route}\nsettings.economy = {{ type = 2, industry_cargo_scale = {scale} }}"), 1);
        assert_near(cargo, found.cargo[0].produced / 12.0, production, 0.005 * production);
    }
}

#[test]
fn an_industrys_future_starts_from_its_scaled_production() {
    let climate = Climate::Temperate;
    let mine = |production| {
        let request = industry::Request {
            rules: Rules::V15,
            climate,
            settings: Settings { industry_scale: 25, ..Settings::default() },
            industry: Industry::named("coal mine", climate).unwrap(),
            production,
            service: Service::Excellent,
            years: 200,
            original: None,
        };
        industry::answer(&request).unwrap()
    };
    // The usual rate of 15 made 316.8 units a year. No rate is above 255, which makes batches of 63.
    assert_near("now", 12.0 * mine(None).production, 316.8, 0.5);
    assert!((12..=15).contains(&mine(Some(26)).rate));
    assert_near("at most", mine(None).years[200].p95, 63.0 * 8.8, 1.0);
}

fn on_the_wallclock(minutes: i64, accepts: &str) -> String {
    format!(
        "year = 1989\nyears = 8\ncargo = 'coal'\nvehicle = {{ engine = 15, wagons = 6 }}\nline = {{ path = 'x40', platform = 4 }}
         stops = [{{ production = 42, order = 'full load any' }}, {{ accepts = [{accepts}] }}]
         settings.difficulty.vehicle_breakdowns = 0
         settings.economy = {{ type = 2, inflation = 1, industry_cargo_scale = 40, timekeeping_units = 1, minutes_per_calendar_year = {minutes} }}"
    )
}

#[test]
fn a_period_costs_360_days_at_the_calendars_prices() {
    // The running costs of the second period and of the eighth. Those games had been open a period longer.
    for (minutes, [second, eighth]) in [(12, [8597.0, 9661.0]), (60, [8268.0, 8464.0]), (0, [8195.0, 8195.0])]
    {
        let found = run(&on_the_wallclock(minutes, ""), 1);
        let cost = |period: usize| -found.years[period].profit.mean;
        assert_near("growth", cost(7) / cost(1), eighth / second, 0.001);
        if minutes == 0 {
            assert_near("a period", cost(1), second, 1.0);
            assert_near("the opening period", found.running_cost as f64, second, 1.0);
        }
    }
}

#[test]
fn a_vehicle_stays_young_while_the_calendar_is_slow() {
    // The mean of the ratings at the end of periods 2 to 8.
    for (minutes, rating) in [(12, 73.9), (60, 83.4), (0, 87.0)] {
        let found = run(&on_the_wallclock(minutes, "'coal'"), 4);
        assert_near("rating", found.cargo[0].rating_percent, rating, 2.0);
    }
}

#[test]
fn settings_that_the_rules_lack_are_refused() {
    let route = |rules: &str, setting: &str| {
        Route::parse(&format!(
            "rules = '{rules}'\n{}",
            coal_train(3, "distance = 20", &format!(", economy.{setting}"))
        ))
    };
    for (rules, setting, says) in [
        ("13", "industry_cargo_scale = 50", "came with OpenTTD 14"),
        ("wiki", "town_cargo_scale = 50", "came with OpenTTD 14"),
        ("13", "timekeeping_units = 1", "came with OpenTTD 14"),
        ("15", "minutes_per_calendar_year = 60", "only on the wallclock"),
        ("15", "timekeeping_units = 1, economy.minutes_per_calendar_year = 6", "cannot be sped up"),
    ] {
        assert!(route(rules, setting).unwrap_err().message.contains(says), "{setting}");
    }
    assert!(route("14", "timekeeping_units = 1").unwrap().follow(Rules::V13).is_err());
}
