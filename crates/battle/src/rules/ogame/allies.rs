//! Each player's part in a battle, and the attackers' flights.

use input::numbers::grouped;

use super::{
    battle::{Battle, Group},
    catalogue::Kind,
    flight::fly,
};
use crate::engine::{Flight, Party, Side};

impl Battle {
    /// The fuel of some of the attacker's fleets in all their waves, and the longest of their flights.
    ///
    /// `None` if the coordinates of either end or the speed of a ship are not known.
    pub(super) fn flight(&self, is_meant: impl Fn(usize) -> bool) -> Option<Flight> {
        let to = self.fleets.defender[0].coordinates?;
        let crew = |group: &Group| self.crews.attacker[group.place];
        let mut whole = Flight::default();
        for flown in self.groups.attacker.chunk_by(|a, b| (a.wave, crew(a).fleet) == (b.wave, crew(b).fleet))
        {
            let fleet = crew(&flown[0]).fleet;
            let ships = flown.iter().filter(|group| group.count > 0 && is_meant(fleet));
            let ships =
                ships.map(|group| Some((group.count, crew(group).engine?))).collect::<Option<Vec<_>>>()?;
            if !ships.is_empty() {
                let distance = self.fleets.attacker[fleet].coordinates?.distance(to, &self.settings);
                let Flight { seconds, fuel } = fly(&ships, distance, self.throttle, &self.settings);
                whole = Flight { seconds: whole.seconds.max(seconds), fuel: whole.fuel + fuel };
            }
        }
        Some(whole)
    }

    /// The fleets of each side that has several.
    pub(super) fn parties(&self) -> Vec<Party> {
        let mut parties = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| self.fleets[side].len() > 1) {
            let own = self.fleets[side].iter().enumerate().map(|(fleet, own)| Party {
                side,
                fleet,
                name: own.name.clone(),
                groups: (0..self.crews[side].len())
                    .filter(|&place| self.crews[side][place].fleet == fleet)
                    .collect(),
                flight: self.flight(|other| other == fleet).filter(|_| side == Side::Attacker),
            });
            let own = Vec::from_iter(own.filter(|party| !party.groups.is_empty()));
            parties.extend(if own.len() > 1 { own } else { Vec::new() });
        }
        parties
    }

    /// What has been presumed of the fleets, and the disputed figures that bear on them.
    pub(super) fn fleets_in_words(&self) -> Vec<String> {
        let parties = self.parties();
        let presumed = parties.iter().filter(|party| self.fleets[party.side][party.fleet].is_presumed).map(|party| {
            format!(
                "\"{}\" has research of its own, so it is taken as an ally's, and fires after the main fleet. To keep it in that, give it only the levels that differ.",
                party.name
            )
        });
        let generals =
            self.flight(|fleet| self.fleets.attacker[fleet].is_general).filter(|flight| flight.fuel > 0.0);
        let saving = self.settings.general_fuel_saving.0;
        let fuel = generals.filter(|_| saving < 0.5).map(|_| {
            let [saved, less] = [saving, (0.5 - saving) / (1.0 - saving)].map(|share| grouped(100.0 * share, 0));
            format!("A General is taken to save {saved}% of the fuel. Some sources say 50%, which would make its fuel {less}% less than shown.")
        });
        let borrowed = parties.iter().filter_map(|party| {
            let parts =
                Some(&self.fleets[party.side][party.fleet].borrowed).filter(|parts| !parts.is_empty())?;
            Some(format!(
                "\"{}\" is taken to have the main fleet's {}. Give its first group its own, if they differ.",
                party.name,
                parts.join(", ")
            ))
        });
        presumed.chain(borrowed).chain(self.latecomer(&parties)).chain(fuel).collect()
    }

    /// A fleet may join a group only if it delays that by no more than 30%.
    fn latecomer(&self, parties: &[Party]) -> Option<String> {
        const MOST_DELAY: f64 = 1.3;
        let timed = || {
            parties
                .iter()
                .filter_map(|party| Some((party.flight?.seconds, &party.name)))
                .filter(|&(seconds, _)| seconds > 0)
        };
        let (longest, slowest) = timed().max()?;
        let is_late = longest as f64 > MOST_DELAY * timed().min()?.0 as f64;
        let is_one_wave = self.groups.attacker.iter().all(|group| group.wave == 0);
        (is_late && is_one_wave).then(|| {
            format!("\"{slowest}\" flies so much longer that it cannot join the others, so it must start the attack and they must join it. Each one's fuel is for its own speed.")
        })
    }

    pub(super) fn moon_in_words(&self) -> Option<String> {
        let has_deathstars =
            self.groups.attacker.iter().any(|group| group.count > 0 && group.design.kind == Kind::Deathstar);
        let sentence = "This fleet has no deathstar, so it only raids the moon. The odds of a fleet with deathstars give the chance of destroying it.";
        (self.target.moon_diameter.is_some() && !has_deathstars).then(|| sentence.into())
    }
}
