//! One playing of a campaign, as all can see it or as one player does.

use std::sync::atomic::AtomicBool;

use diagnostic::{Diagnostic, Result, quoted};
use dice::trials::Halt;
use input::names;
use serde::Serialize;

use super::{
    Campaign, Step,
    play::{Clash, War, Witness, WorldState},
};
use crate::{
    PlanetState, Side, Winner,
    outcome::Fought,
    report::{self, MAX_EVENTS, Report},
    scenario::Battle,
};

/// What happened, and how things stand at the end.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Story {
    /// With `trial`, it gives this story again.
    pub seed: u64,
    /// Its number among the seed's.
    pub trial: u64,
    /// The player whose knowledge this is.
    pub viewer: Option<String>,
    /// The day of the last news.
    pub day: u64,
    /// In the order of events.
    pub news: Vec<News>,
    /// Every planet.
    pub planets: Vec<PlanetView>,
    /// Every fleet, or the viewer's own.
    pub fleets: Vec<FleetView>,
    /// The reports that the news links to, by name.
    #[serde(skip)]
    pub reports: Vec<(String, Report)>,
    /// What the file should have said.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// What one player is told.
#[derive(Clone, Debug, Serialize)]
pub struct News {
    /// When.
    pub day: u64,
    /// Who is told.
    pub player: String,
    /// What.
    pub text: String,
    /// The file name of the battle's report.
    pub report: Option<String>,
}

/// A planet as it is, or as the viewer last saw it.
#[derive(Clone, Debug, Serialize)]
pub struct PlanetView {
    /// Its name, or its coordinates.
    pub name: String,
    /// Its coordinates.
    pub at: String,
    /// Who holds it.
    pub owner: String,
    /// The day that `state` is of. Both are `None` for an enemy's planet that the viewer has not fought at.
    pub seen: Option<u64>,
    /// Its figures.
    pub state: Option<PlanetState>,
    /// What it builds. An enemy's is not known.
    pub queue: Option<Vec<String>>,
}

/// A fleet at the end.
#[derive(Clone, Debug, Serialize)]
pub struct FleetView {
    /// Its name.
    pub name: String,
    /// Whose it is.
    pub owner: String,
    /// Where it is, or was lost.
    pub at: String,
    /// Its groups.
    pub units: Vec<GroupView>,
}

/// A group at the end.
#[derive(Clone, Debug, Serialize)]
pub struct GroupView {
    /// Its name.
    pub name: String,
    /// The ships that it began with.
    pub count: u64,
    /// Those that are left.
    pub survivors: u64,
    /// Their average health, in percent.
    pub health: Option<f64>,
}

/// Keeps only what the viewer witnesses, so that nothing else can be shown by mistake.
struct Chronicler {
    viewer: Option<usize>,
    story: Story,
    /// Each planet as it was after the last battle there that the viewer was in.
    seen: Vec<WorldState>,
    /// The events that reports may still hold.
    room: u64,
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(24).collect()
}

impl Chronicler {
    fn knows(&self, player: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player)
    }

    fn tell(&mut self, war: &War, player: usize, text: String, report: Option<&str>) {
        if self.knows(player) {
            self.story.day = war.day;
            self.story.news.push(News {
                day: war.day,
                player: war.campaign.players[player].name.clone(),
                text,
                report: report.map(String::from),
            });
        }
    }

    /// Files a battle's report, and gives its name.
    fn file(&mut self, war: &War, clash: &Clash) -> Fought<String> {
        let mut report =
            report::record(&Battle::Ferion(clash.battle.clone()), &mut clash.dice.clone(), war.halt)?;
        (report.seed, report.trial) = (self.story.seed.to_string(), self.story.trial);
        (report.day, report.place) = (Some(war.day), Some(war.campaign.name_of(clash.place)));
        report.players = clash.players.map(|&player| war.campaign.players[player].name.clone());
        let stem = format!(
            "day-{}-{}-{}",
            war.day,
            slug(&war.campaign.name_of(clash.place)),
            slug(&report.players.attacker)
        );
        let mut names = (1..)
            .map(|number| if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") });
        let name =
            names.find(|name| self.story.reports.iter().all(|(taken, _)| taken != name)).unwrap_or_default();
        self.room = self.room.saturating_sub(report.waves[0].events.as_ref().map_or(0, Vec::len) as u64);
        self.story.reports.push((name.clone(), if self.room > 0 { report } else { report.summary() }));
        Ok(name)
    }
}

impl Witness for Chronicler {
    fn battle(&mut self, war: &War, clash: Clash) -> Fought {
        if !Side::BOTH.into_iter().any(|side| self.knows(clash.players[side])) {
            return Ok(());
        }
        let (campaign, report, place) =
            (war.campaign, self.file(war, &clash)?, war.campaign.name_of(clash.place));
        let losses = |side: Side| {
            let all = crate::roster::units(&clash.battle.groups[side]);
            format!("{} of {all}", all - clash.outcome.survivors[side].iter().sum::<u64>())
        };
        for side in Side::BOTH {
            let enemy = &campaign.players[clash.players[side.enemy()]].name;
            let result = match (side, clash.outcome.winner == Winner::Attacker, clash.world.is_some()) {
                (Side::Attacker, true, true) => format!("We took {place} from {enemy}"),
                (Side::Defender, true, true) => format!("{enemy} took {place} from us"),
                (Side::Attacker, true, false) => format!("We destroyed {enemy}'s ships at {place}"),
                (Side::Defender, true, false) => format!("{enemy} destroyed our ships at {place}"),
                (Side::Attacker, false, false) => format!("{enemy}'s ships fought us off at {place}"),
                (Side::Defender, false, false) => format!("We fought {enemy} off at {place}"),
                (Side::Attacker, false, true) => format!("{enemy} held {place} against us"),
                (Side::Defender, false, true) => format!("We held {place} against {enemy}"),
            };
            let text =
                format!("{result}. Ships lost: ours {}, theirs {}.", losses(side), losses(side.enemy()));
            self.tell(war, clash.players[side], text, Some(&report));
        }
        for fleet in clash
            .cleared
            .iter()
            .filter(|&&fleet| war.fleets[fleet].has_ships())
            .map(|&fleet| &campaign.fleets[fleet])
        {
            self.tell(war, fleet.owner, format!("The battle cleared the orders of {}.", fleet.name), None);
        }
        let Some((world, before)) = clash.world else { return Ok(()) };
        let (state, name) = (&war.worlds[world], &campaign.worlds[world].name);
        self.seen[world] = state.clone();
        if clash.outcome.winner == Winner::Attacker && !state.queue.is_empty() {
            self.tell(war, state.owner, format!("Orin has {name} build: {}.", state.queue.join(", ")), None);
        }
        if self.viewer.is_none() && state.planet.recovery.is_none() && before.is_some_and(|day| day < war.day)
        {
            let warning = Diagnostic::new(format!(
                "{} is attacked on two days, and has no daily figures to recover by",
                quoted(name)
            ));
            self.story
                .warnings
                .push(warning.hint("give it `energy_per_day` and `troops_per_day`, if only as 0").warning());
        }
        Ok(())
    }

    fn step(&mut self, war: &War, index: usize, step: Step) {
        let (fleet, place) = (&war.campaign.fleets[index], war.campaign.name_of(step.to));
        let text = match step.attacks {
            _ if !war.fleets[index].has_ships() => {
                format!("{} has no ships left to go to {place}.", fleet.name)
            }
            true => format!("{} found no enemy at {place}.", fleet.name),
            false => format!("{} reached {place}.", fleet.name),
        };
        self.tell(war, fleet.owner, text, None);
    }
}

impl Campaign {
    /// Plays the campaign once. With a `viewer`, the story has only what that player knows.
    pub fn story(&self, viewer: Option<&str>, seed: u64, trial: u64, cancel: &AtomicBool) -> Result<Story> {
        let viewer = viewer
            .map(|name| names::choose("player", name, &self.players().zip(0_usize..).collect::<Vec<_>>()))
            .transpose()?;
        let name = |player: usize| self.players[player].name.clone();
        let mut war = War::new(self, seed, trial, Halt::on(cancel));
        let story = Story { seed, trial, viewer: viewer.map(name), day: 1, ..Story::default() };
        let mut chronicler = Chronicler { viewer, story, seen: war.worlds.clone(), room: 4 * MAX_EVENTS };
        war.play(&mut chronicler)?;

        let today = chronicler.story.day;
        let planets = self.worlds.iter().zip(&chronicler.seen).map(|(world, seen)| {
            let is_own = chronicler.knows(seen.owner);
            let day = if is_own { Some(today) } else { seen.attacked };
            let (state, queue) =
                (day.map(|day| seen.on(day, world).state), is_own.then(|| seen.queue.clone()));
            PlanetView {
                name: world.name.clone(),
                at: world.at.to_string(),
                owner: name(seen.owner),
                seen: day,
                state,
                queue,
            }
        });
        let fleets =
            self.fleets.iter().zip(&war.fleets).filter(|(fleet, _)| chronicler.knows(fleet.owner)).map(
                |(fleet, state)| {
                    let units = fleet.groups.iter().zip(&state.ships).map(|(group, ships)| {
                        let (left, full) = (
                            ships.iter().map(|&points| points as f64).sum::<f64>(),
                            group.design.most_hit_points as f64,
                        );
                        let health = (!ships.is_empty()).then(|| 100.0 * left / full / ships.len() as f64);
                        GroupView {
                            name: group.name.clone(),
                            count: group.count,
                            survivors: ships.len() as u64,
                            health,
                        }
                    });
                    FleetView {
                        name: fleet.name.clone(),
                        owner: name(fleet.owner),
                        at: self.name_of(state.at),
                        units: units.collect(),
                    }
                },
            );
        let mut story = Story { planets: planets.collect(), fleets: fleets.collect(), ..chronicler.story };
        story.warnings.sort_by(|a, b| a.message.cmp(&b.message));
        story.warnings.dedup();
        Ok(story)
    }
}
