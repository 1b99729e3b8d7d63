//! An OGame scenario's keys, checked.

use diagnostic::{Code, Diagnostic, Result};
use input::{Given, Value, Whole, keys_of};
use serde::Deserialize;

use super::{
    battle::{Battle, FiringOrder, Retreat, Target},
    catalogue::{Catalogue, Kind},
    fleets::{GroupKeys, Muster},
    flight::DRIVES,
    own::{OwnUnits, Resources},
    player::{Bonus, Class, Player, PlayerKeys},
    retreat::MOST_POINTS,
    rules::Design,
    settings::Settings,
    unseen::{self, Known, Part},
};
use crate::engine::{Draft, Keys, Side, Sides};

/// The share of a planet's resources that may be taken, and what a Discoverer takes from an inactive player.
const PLUNDER: f64 = 0.5;
const DISCOVERERS_PLUNDER: f64 = 0.75;

#[derive(Deserialize)]
struct Top {
    #[serde(default)]
    catalogue: Catalogue,
    rapid_fire: Option<bool>,
    firing_order: Option<FiringOrder>,
    #[serde(default)]
    settings: Settings,
}

#[derive(Deserialize)]
struct SideKeys<Rest> {
    lifeforms: Option<Value>,
    space_dock: Option<Whole<0, 100>>,
    unseen: Option<Given<Vec<Part>>>,
    #[serde(rename = "..")]
    player: PlayerKeys<Rest>,
}

#[derive(Deserialize)]
struct AttackerKeys {
    throttle: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DefenderKeys {
    /// It only labels the target.
    #[serde(rename = "name")]
    _name: Option<String>,
    resources: Resources,
    engineer: bool,
    admiral: bool,
    inactive: bool,
    retreats: Option<bool>,
    points: Option<Whole<0, 1_000_000_000_000_000>>,
    is_moon: bool,
    moon_diameter: Option<Whole<1, 10_000>>,
    anti_ballistic_missiles: Option<Whole<0, 1_000_000_000>>,
}

pub(super) fn keys() -> Keys {
    let sides = Sides {
        attacker: keys_of::<SideKeys<AttackerKeys>>(),
        defender: keys_of::<SideKeys<DefenderKeys>>(),
    };
    Keys { top: keys_of::<Top>(), sides, group: keys_of::<GroupKeys>() }
}

impl<Rest> SideKeys<Rest> {
    fn player(&self, settings: &Settings) -> Result<Player> {
        let mut player = Player::default().amended(&self.player, settings);
        self.lifeforms.iter().try_for_each(|table| player.set_lifeforms(table))?;
        Ok(player)
    }

    fn check_unseen(&self, side: Side, muster: &Muster, is_guess: bool) -> Result<()> {
        let known = Known {
            groups: &muster.groups,
            has_every_level: self.player.tech.missing().is_empty(),
            is_guess,
        };
        self.unseen.iter().try_for_each(|unseen| unseen::check(side, unseen, &known))
    }
}

pub(super) fn read(draft: &Draft, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let Top { catalogue, rapid_fire, firing_order, settings } = draft.top.read()?;
    let attacker: SideKeys<AttackerKeys> = draft.sides.attacker.keys.read()?;
    let defender: SideKeys<DefenderKeys> = draft.sides.defender.keys.read()?;
    let mut players = Sides { attacker: attacker.player(&settings)?, defender: defender.player(&settings)? };

    let unseen_research = defender.unseen.as_ref().filter(|parts| parts.contains(&Part::Research));
    if let Some(unseen) =
        unseen_research.filter(|_| draft.is_guess && !players.defender.tech.missing().is_empty())
    {
        players.defender.tech = players.defender.tech.over(players.attacker.tech);
        let warning =
            unseen.error("the defender's research is not known, so the guesses have the attacker's");
        warnings.push(warning.code(Code::Unseen).hint("give each guess its own `tech`"));
    }

    let mut own = OwnUnits::default();
    let musters = Sides::try_new(|side| {
        Muster::read(&draft.sides[side], &players[side], catalogue, &settings, &mut own)
    })?;
    defender.check_unseen(Side::Defender, &musters.defender, draft.is_guess)?;
    attacker.check_unseen(Side::Attacker, &musters.attacker, false)?;
    warnings.extend(Side::BOTH.into_iter().filter_map(|side| unstated_research(draft, side, &musters)));
    warnings.extend(unknown_flight(draft, &musters));

    let recycler =
        Catalogue::V7.units().find(|unit| unit.kind == Kind::Recycler).expect("it is in the catalogue");
    let boosts = players.attacker.boosts(recycler, Bonus::default(), &settings);
    let mut battle = Battle {
        catalogue,
        settings,
        firing_order,
        own_rapid_fire: own.rapid_fire(catalogue, warnings),
        has_rapid_fire: rapid_fire.unwrap_or(true),
        space_docks: Sides { attacker: attacker.space_dock, defender: defender.space_dock }
            .map(|level| level.map(|it| it.0)),
        throttle: attacker
            .player
            .rest
            .throttle
            .as_ref()
            .map_or(Ok(100), |it| throttle(it, players.attacker.class))?,
        recycler_hold: Design::new(recycler, boosts.tech, boosts.shares).cargo,
        target: target(&defender.player.rest, &musters.defender, players.attacker.class, &settings),
        crews: musters.map(|muster| muster.crews.clone()),
        fleets: musters.map(|muster| muster.fleets.clone()),
        groups: Sides { attacker: musters.attacker.groups, defender: musters.defender.groups },
    };
    battle.sort_groups();
    Ok(battle)
}

fn throttle(value: &Value, class: Class) -> Result<u64> {
    let step = if class == Class::General { 5.0 } else { 10.0 };
    let percent = value.percent(step..=100.0)?;
    match percent % step {
        0.0 => Ok(percent as u64),
        _ => Err(value
            .error(format!("a fleet's speed goes in steps of {step}%"))
            .code(Code::OutOfRange)
            .hint("only a General has steps of 5%")),
    }
}

fn target(keys: &DefenderKeys, muster: &Muster, attackers_class: Class, settings: &Settings) -> Target {
    /// A point is so many resources spent.
    const A_POINT: f64 = 1000.0;
    let owner = muster.planets_owner.unwrap_or(0);
    let own = muster.groups.iter().filter(|group| muster.crews[group.place].fleet == owner);
    let seen_points =
        own.map(|group| group.count as f64 * group.cost.total().unwrap_or(0.0)).sum::<f64>() / A_POINT;
    let is_too_large = keys.points.map_or(seen_points, |points| points.0 as f64) >= MOST_POINTS as f64;
    let is_discoverers = keys.inactive && attackers_class == Class::Discoverer;
    Target {
        owner,
        resources: keys.resources.or([0; 3]).map(|amount| amount as f64),
        plunder: settings
            .plunder
            .map_or(if is_discoverers { DISCOVERERS_PLUNDER } else { PLUNDER }, |share| share.0),
        // The Engineer halves what is lost.
        rebuild: if keys.engineer { (1.0 + settings.rebuild.0) / 2.0 } else { settings.rebuild.0 },
        is_moon: keys.is_moon || keys.moon_diameter.is_some(),
        moon_diameter: keys.moon_diameter.map(|km| km.0),
        has_admiral: keys.admiral,
        retreat: match keys.retreats {
            Some(true) => Retreat::Always,
            Some(false) => Retreat::Never,
            None if keys.inactive || is_too_large => Retreat::Never,
            None if keys.points.is_some() => Retreat::Always,
            None => Retreat::Unknown,
        },
        anti_ballistic_missiles: keys.anti_ballistic_missiles.map(|count| count.0),
    }
}

/// A battle without any research is a plain example. Where the enemy has some, a level that is left out was forgotten.
fn unstated_research(draft: &Draft, side: Side, musters: &Sides<Muster>) -> Option<Diagnostic> {
    let enemy_has_some = musters[side.enemy()].fleets.iter().any(|fleet| fleet.levels != <_>::default());
    let levels = match &musters[side].unstated[..] {
        [] => return None,
        [only] => format!("level of {only} is"),
        [one, other] => format!("levels of {one} and {other} are"),
        _ => "research is".into(),
    };
    let keys = &draft.sides[side].keys;
    let warning = keys
        .get("tech")
        .unwrap_or(keys)
        .error(format!("the {}'s {levels} not given, so level 0 is used", side.key()));
    enemy_has_some
        .then(|| warning.code(Code::Missing).hint("give `tech` all three levels, even those that are 0"))
}

/// Both ends of the flight are known, but not the speed of every ship.
fn unknown_flight(draft: &Draft, musters: &Sides<Muster>) -> Option<Diagnostic> {
    let Muster { groups, crews, fleets, .. } = &musters.attacker;
    musters.defender.fleets[0].coordinates.and(fleets[0].coordinates)?;
    let group = groups.iter().find(|group| group.count > 0 && crews[group.place].engine.is_none())?;
    let unstated =
        DRIVES.iter().zip(fleets[crews[group.place].fleet].drives).filter(|(_, level)| level.is_none());
    let keys = Vec::from_iter(unstated.map(|((key, _), _)| format!("`{key}`"))).join(", ");
    let warning = draft.sides.attacker.keys.error(format!(
        "the speed of {} is not known, so no fuel is counted",
        diagnostic::quoted(&group.name)
    ));
    Some(
        if keys.is_empty() { warning } else { warning.hint(format!("give `tech` the levels of {keys}")) }
            .code(Code::Missing),
    )
}
