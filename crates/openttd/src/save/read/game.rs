//! The date, the settings, companies, models and subsidies.

use std::io::Read;

use diagnostic::Result;

use crate::{
    Climate, Currency, Rules, Settings,
    economy::payment::Inflation,
    save::{
        Books, Company, Locale, Model, Options, Quarter, Save, Site, Subsidy,
        file::{Chunk, Item, damaged},
        names,
    },
    vehicles::RailType,
};

/// What a company's `name_1` is when it is called after a town in the English style.
const ENGLISH_COMPANY: i64 = 0x70EA;

pub(super) fn days(date: Item) -> [i64; 2] {
    [date.long("date"), date.long(if date.has("economy_date") { "economy_date" } else { "date" })]
}

pub(super) fn settings(save: &mut Save, chunk: Chunk<impl Read>) -> Result<()> {
    let mut checked = Ok(());
    chunk.records(1, |_, all| {
        let mut present = Settings::NAMES.iter().filter(|name| all.has(name));
        checked = present.try_for_each(|name| {
            // A patch pack has wider ranges, and no figure of its game is worked out from its settings.
            let set = save.settings.set(name, all.get::<i32>(name).into());
            set.or_else(|error| if save.doubts.patch_pack { Ok(()) } else { Err(error) })
        });
        save.rules = match save.version {
            ..=303 => Rules::V13,
            304..=334 => Rules::V14,
            _ => Rules::V15,
        };
        save.climate = Climate::ALL[usize::from(all.get::<u8>("game_creation.landscape")) % 4];
        save.options = Options { are_ratings_fixed: save.options.are_ratings_fixed, ..options(all) };
        let (nautical, on_land) = ("locale.units_velocity_nautical", all.get("locale.units_velocity"));
        save.locale = Locale {
            currency: Currency::with_id(all.get("locale.currency")),
            speeds: [on_land, if all.has(nautical) { all.get(nautical) } else { on_land }],
            is_from_14: save.rules >= Rules::V14,
            is_wallclock: all.has("economy.timekeeping_units") && all.byte("economy.timekeeping_units") == 1,
        };
    })?;
    checked.map_err(|error| damaged(error.message))
}

fn options(all: Item) -> Options {
    let is_on = |name| all.byte(name) > 0;
    let or = |name, default| if all.has(name) { all.word(name) } else { default };
    Options {
        max_loan: all.long("difficulty.max_loan"),
        train_length: all.byte("vehicle.max_train_length").clamp(1, 64),
        most_vehicles: [
            "vehicle.max_trains",
            "vehicle.max_roadveh",
            "vehicle.max_ships",
            "vehicle.max_aircraft",
        ]
        .map(|name| all.word(name)),
        town_growth: all.byte("economy.town_growth_rate").min(4),
        is_council_permissive: all.byte("difficulty.town_council_tolerance") == 3,
        allows_bribes: is_on("economy.bribe"),
        snow_line: all.byte("game_creation.snow_line_height"),
        subsidy_multiplier: all.byte("difficulty.subsidy_multiplier").min(3),
        subsidy_years: or("difficulty.subsidy_duration", 1),
        feeder_share: all.byte("economy.feeder_payment_share"),
        distribution: [
            "linkgraph.distribution_pax",
            "linkgraph.distribution_mail",
            "linkgraph.distribution_armoured",
            "linkgraph.distribution_default",
        ]
        .map(is_on),
        has_modified_catchment: is_on("station.modified_catchment"),
        serves_neutral_industries: is_on("station.serve_neutral_industries"),
        keeps_small_airport: is_on("station.never_expire_airports"),
        limits_noise: is_on("economy.station_noise_level"),
        station_spread: all.byte("station.station_spread").clamp(1, 64),
        has_infinite_money: or("difficulty.infinite_money", 0) > 0,
        forbids_right_angles: is_on("pf.forbid_90_deg"),
        has_wires: !is_on("vehicle.disable_elrails"),
        are_ratings_fixed: false,
    }
}

pub(super) fn economy(save: &mut Save, economy: Item) {
    let index = |name| economy.long(name).clamp(1, Inflation::HIGHEST);
    save.inflation = Inflation { prices: index("inflation_prices"), payments: index("inflation_payment") };
}

pub(super) fn cheats(save: &mut Save, cheats: Item) {
    save.options.are_ratings_fixed =
        cheats.has("station_rating.value") && cheats.byte("station_rating.value") > 0;
}

pub(super) fn newgrf(save: &mut Save, grf: Item) {
    save.doubts.files.insert(grf.get("ident.grfid"), grf.text("filename").unwrap_or_default());
}

/// The books have three years of 13 amounts, this year first, with income as a negative expense.
fn last_year(company: Item) -> Books {
    let amounts =
        company.list::<i64>("yearly_expenses").skip(13).take(13).map(|sum| sum.clamp(-1 << 53, 1 << 53));
    let amounts = Vec::from_iter(amounts);
    let sum = |places: std::ops::Range<usize>| amounts.get(places).map_or(0, |amounts| amounts.iter().sum());
    Books { running_costs: sum(2..6), upkeep: sum(6..7), income: -sum(7..11), interest: sum(11..12) }
}

pub(super) fn rail_type(save: &mut Save, id: usize, rail: Item) {
    let label = rail.get::<u32>("label").to_be_bytes();
    let known = [b"RAIL", b"ELRL", b"MONO", b"MGLV"]
        .into_iter()
        .zip(RailType::ALL)
        .find(|(known, _)| **known == label);
    save.rail_types.resize(id, None);
    save.rail_types.push(known.map(|(_, rail)| rail));
}

pub(super) fn company(save: &mut Save, id: usize, company: Item) {
    let quarter = |books: Item| {
        let delivered = || books.list::<u32>("delivered_cargo").take(64).map(i64::from);
        Quarter {
            profit: books.money("income") + books.money("expenses"),
            delivered: delivered().sum(),
            cargo_types: delivered().filter(|&units| units > 0).count() as i64,
            performance: books.get::<i32>("performance_history").into(),
        }
    };
    let made_up = || match company.long("name_1") {
        ENGLISH_COMPANY => format!("{} Transport", names::english(company.get("name_2"))),
        _ => format!("Company {}", id + 1),
    };
    let mut quarters: Vec<_> = company.items("old_economy").take(24).map(quarter).collect();
    // A game that began before cargoes were told apart has its past under one. The next rating will see this quarter's.
    if let (Some(last), Some(running)) = (quarters.first_mut(), company.item("cur_economy")) {
        last.cargo_types = last.cargo_types.max(quarter(running).cargo_types);
    }
    let company = Company {
        name: company.text("name").unwrap_or_else(made_up),
        money: company.money("money"),
        loan: company.money("current_loan"),
        is_ai: company.byte("is_ai") > 0,
        autorenew_months: company.item("settings").and_then(|own| {
            (own.byte("settings.engine_renew") > 0)
                .then(|| own.get::<i16>("settings.engine_renew_months").into())
        }),
        replacements: Vec::new(),
        last_year: last_year(company),
        quarters,
    };
    save.companies.insert(id, company);
}

pub(super) fn model(save: &mut Save, id: usize, model: Item) {
    save.models
        .insert(id, Model { on_sale: model.get("company_avail"), reliability: model.word("reliability") });
}

pub(super) fn subsidy(save: &mut Save, subsidy: Item) {
    let site = |kind, id| {
        if subsidy.byte(kind) == 0 { Site::Industry(subsidy.get(id)) } else { Site::Town(subsidy.get(id)) }
    };
    if subsidy.byte("awarded") == 255 {
        save.subsidies.push(Subsidy {
            slot: subsidy.get("cargo_type"),
            from: site("src_type", "src"),
            to: site("dst_type", "dst"),
            months_left: subsidy.word("remaining"),
        });
    }
}
