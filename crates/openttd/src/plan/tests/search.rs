//! The search against running every design in full.

use std::sync::atomic::AtomicBool;

use crate::plan::{search::Search, *};

fn figures(cargo: &str, distance: i64, production: i64, year: i64) -> Figures {
    Figures {
        rules: Rules::V13,
        climate: Climate::Temperate,
        settings: Settings { breakdowns: 0, ..Settings::default() },
        year,
        cargo: Cargo::named(cargo, Climate::Temperate).unwrap(),
        distance,
        production,
    }
}

fn assert_finds_the_best(figures: Figures, request: Request) {
    let (request, cancel, market) =
        (Request { runs: Some(1), ..request }, AtomicBool::new(false), figures.market());
    let (job, outfits) = (figures.job(&market), market.outfits(Load::of(figures.cargo), &request));
    let search = Search { market: &market, job: &job, request: &request, cancel: &cancel };
    let designs = market.designs(&job, &outfits, &request);
    let highest = designs.iter().map(|design| design.ceiling).fold(0.0, f64::max);
    assert_eq!(market.highest_ceiling(&job, &outfits, &request), highest);
    let (mut best, mut its_cost) = (0.0, 0);
    for (design, forecast) in designs.iter().zip(search.run(&designs, 1).unwrap()) {
        let Ok(forecast) = forecast else { continue };
        assert!(
            search.score(&forecast) <= design.ceiling.max(0.0),
            "{}",
            design.route_file(&market, &job, &request)
        );
        assert!(request.budget.is_none_or(|budget| forecast.vehicle_cost + forecast.line_cost <= budget));
        if search.score(&forecast) > best {
            (best, its_cost) = (search.score(&forecast), design.cost);
        }
    }

    let plan = plan(&figures, &request, &cancel).unwrap();

    // It gives up some profit only where that would not pay the interest on what it costs.
    let first = &plan.routes[0];
    let given_up = best - request.score(first.profit, first.payback_years);
    assert!((0.0..=winners::TIE * best).contains(&given_up));
    assert!(
        given_up == 0.0 || given_up < ((its_cost - first.cost) * figures.settings.interest) as f64 / 100.0
    );
    assert!(plan.simulated < designs.len());
    // A plan for a whole save wants only the best of each job, and gives up on a run that falls behind.
    let only = &search::routes(&market, &job, &request, 1, &cancel).unwrap().routes[0];
    assert!(request.score(only.profit, only.payback_years) >= 0.99 * best);
}

#[test]
fn the_most_profitable_coal_line_is_the_best_of_all_designs() {
    assert_finds_the_best(
        figures("coal", 60, 120, 1950),
        Request { platform: Some(4), ..Request::default() },
    );
}

#[test]
fn the_quickest_payback_over_a_hill_is_the_best_of_all_designs() {
    let request =
        Request { rank: Rank::Payback, budget: Some(45_000), hills: vec![[12, 3, 2]], ..Request::default() };
    assert_finds_the_best(figures("wood", 40, 200, 1965), request);
}

#[test]
fn the_best_passenger_line_within_a_budget_is_the_best_of_all_designs() {
    assert_finds_the_best(
        figures("passengers", 90, 100, 1958),
        Request { budget: Some(70_000), ..Request::default() },
    );
}

#[test]
fn the_best_line_on_a_stopped_calendar_with_upkeep_is_the_best_of_all_designs() {
    let mut figures = Figures { rules: Rules::V15, ..figures("coal", 60, 40, 1950) };
    figures.settings =
        Settings { wallclock: 1, minutes_a_year: 0, industry_scale: 25, maintenance: 1, ..figures.settings };
    assert_finds_the_best(figures, Request { platform: Some(3), ..Request::default() });
}

#[test]
#[ignore = "runs thousands of routes"]
fn larger_searches_find_the_best_of_all_designs() {
    assert_finds_the_best(
        figures("goods", 150, 300, 1990),
        Request { budget: Some(250_000), ..Request::default() },
    );
    assert_finds_the_best(figures("oil", 100, 90, 2030), Request::default());
}

#[test]
fn one_platform_takes_no_more_trains_than_it_has_time_for() {
    let request =
        Request { modes: vec![Mode::Train], platform: Some(2), platforms: Some(1), ..Request::default() };

    let plan = plan(&figures("coal", 30, 2000, 1990), &request, &AtomicBool::new(false)).unwrap();

    // Each train stands for 6 rounds of 40 ticks to unload, and must also run in and out.
    for route in plan.routes {
        assert!(route.vehicles > 1 && route.vehicles as f64 * 240.0 < route.round_trip_days.unwrap() * 74.0);
    }
}

#[test]
fn a_tie_goes_to_the_route_that_earns_most_after_interest() {
    let request = Request { modes: vec![Mode::Road], runs: Some(1), ..Request::default() };
    let any = plan(&figures("coal", 30, 60, 1950), &request, &false.into()).unwrap().routes.remove(0);
    let winner = |rival: (f64, i64)| {
        let routes =
            [(40_000.0, 200_000), rival].map(|(profit, cost)| Proposal { profit, cost, ..any.clone() });
        winners::best_of_each(routes.into(), |_| (), 2, &request)[0].cost
    };
    assert_eq!(winner((39_990.0, 100_000)), 100_000);
    // At 2%, £1,000 more costs £20 a year.
    assert_eq!(winner((39_970.0, 199_000)), 200_000);
    assert_eq!(winner((39_000.0, 100_000)), 200_000);
}
